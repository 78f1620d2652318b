/* Compiled first in each batch. It gives no warning, so any that appears here is about the flags. */
typedef int kit_lead_in;
