// kit: hosted
#include <vector>
#include "common.h"

FRAME static int pick(const std::vector<int> &values) { return values.at(sink + 5) + sink; }
int main() { return pick(std::vector<int>(2)) + sink; }
