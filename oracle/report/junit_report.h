#pragma once

#include <string>

#include "oracle/suite/result.h"

namespace s3dref::oracle {

// JUnit XML, as CI services read it. A stale golden is a skipped test.
std::string resultsAsJunit(const SuiteResults& results);

}  // namespace s3dref::oracle
