#pragma once

#include "record/swf/movie.h"

// Makes a movie use the classes of backends/web/stand_ins/, which log every call, in place of Stage3D's.
// Only the names in its constant pools change, so it does not matter how the code reaches a method.
namespace s3dref::record {

// Also changes the movies that are embedded in it. `standIns` is the movie compiled from those classes.
// Returns whether any of the code names Stage3D. Throws swf::FormatError.
bool instrument(swf::Movie& movie, const swf::Movie& standIns);

// Whether its code names the class without which it cannot bring in more. Throws swf::FormatError.
bool mayLoadMovies(const swf::Movie& movie);

}  // namespace s3dref::record
