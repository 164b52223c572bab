#include "agal_vm/usage.h"
