/* dynamic_cast and typeid read the type information that the virtual table points to. */
// kit: hosted
#include "../support/objects.h"
#include <typeinfo>

struct Top {
  virtual ~Top() {}
};
struct Left : virtual Top {};
struct Aside {
  virtual ~Aside() {}
};
struct Secret {
  virtual ~Secret() {}
};
struct Whole : Left, Aside, private Secret {};

int main() {
  Whole whole;
  Left alone;
  Aside *aside = OPAQUE(static_cast<Aside *>(&whole));
  Top *top = OPAQUE(static_cast<Top *>(&whole));
  /* down from a second base */
  KIT_CHECK_EQ(1, dynamic_cast<Whole *>(aside), &whole);
  /* across, from a virtual base */
  KIT_CHECK_EQ(2, dynamic_cast<Aside *>(top), aside);
  /* not to a type that the object lacks */
  KIT_CHECK_EQ(3, dynamic_cast<Whole *>(OPAQUE(&alone)), nullptr);
  /* nor to a private base */
  KIT_CHECK_EQ(4, dynamic_cast<Secret *>(top), nullptr);
  /* to the whole object */
  KIT_CHECK_EQ(5, dynamic_cast<void *>(aside), static_cast<void *>(&whole));
  /* the dynamic type */
  KIT_CHECK(6, typeid(*aside) == typeid(Whole) && typeid(*aside) != typeid(Aside));
  /* its name is the mangled one */
  KIT_CHECK_STR(7, typeid(*top).name(), "5Whole");
  /* just before the entries */
  KIT_CHECK_EQ(8, table_entry(aside, -1), reinterpret_cast<sword>(&typeid(Whole)));
}
