// volk comes as a header and a source file, to be compiled by its user.
#define VOLK_IMPLEMENTATION
#include <volk.h>
