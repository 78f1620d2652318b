/* An override may return a derived class, and a thunk converts that for a caller of the base. */
#include "../support/objects.h"

struct First {
  virtual void first() {}
};
struct Second {
  int mark = 7;
};
struct Shared {
  int mark = 9;
};
struct Product : First, Second, virtual Shared {};

static Product product;

struct Maker {
  virtual Second *second(bool) { return nullptr; }
  virtual Shared &shared() = 0;
};
struct ProductMaker : First, Maker {
  Product *made = &product;
  Product *second(bool wanted) override { return wanted ? made : nullptr; }
  Product &shared() override { return *made; }
};

int test_main(void) {
  ProductMaker whole;
  Maker *maker = OPAQUE(static_cast<Maker *>(&whole));
  /* `this` and the result both move */
  KIT_CHECK_EQ(1, maker->second(true), static_cast<Second *>(&product));
  /* a null result does not */
  KIT_CHECK_EQ(2, maker->second(false), nullptr);
  /* a virtual base is looked up */
  KIT_CHECK_EQ(3, &maker->shared(), static_cast<Shared *>(&product));
  /* a caller of the override gets it unconverted */
  KIT_CHECK_EQ(4, OPAQUE(&whole)->second(true), &product);
  return KIT_PASS;
}
