#pragma once

#include "scene/model/invocation.h"
#include "scene/model/script.h"
#include "stage3d/state/context_state.h"

namespace s3dref::scene {

// Makes a script's calls one at a time and draws nothing, to learn what Flash makes of each.
class DryRun {
 public:
  struct Outcome {
    int thrown = 0;        // an error's number
    bool ignored = false;  // as a bad clear or draw is without error checking
  };

  explicit DryRun(const Script& script);
  DryRun(const DryRun&) = delete;
  DryRun& operator=(const DryRun&) = delete;

  // The resources that the call names must have been created.
  Outcome make(const Call& call);

  const stage3d::ContextState& context(int viewport) const;
  // Null before it is created.
  const stage3d::ResourceState* resource(int index) const;

 private:
  bool warned_ = false;
  Session session_;
};

// Gives each call the `throws` that Flash would, and drops the calls on resources that it would not create.
// Flash's limits on resources and on a frame's draws are lifted where they are reached: its garbage
// collector and the `present` calls that a recording leaves out would have made room.
Script withErrorsMarked(const Script& script);

}  // namespace s3dref::scene
