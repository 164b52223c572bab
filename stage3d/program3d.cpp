// Program3D.
#include "agal_vm/validation/validator.h"
#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref {
namespace stage3d {
namespace {

raster::ProgramPtr linkPrograms(ByteSpan vertex, ByteSpan fragment, Profile profile) try {
  agal::LinkedPrograms linked = agal::validate(vertex, fragment, profile);
  return std::make_shared<raster::Program>(std::move(linked.vertex), std::move(linked.fragment));
} catch (const agal::Rejection& rejection) {
  throw Stage3DError(rejection.isArgumentError ? ErrorClass::ArgumentError : ErrorClass::Error,
                     rejection.number, rejection.what(), rejection.culprit);
}

}  // namespace
}  // namespace stage3d

using namespace stage3d;

void Program3D::upload(ByteSpan vertexProgram, ByteSpan fragmentProgram) {
  auto& program = Access::self<ProgramState>(*this);
  if (!program.takesUploads()) throw flashError(3694, "the program is disposed");
  ContextState& context = *program.context;
  const raster::ProgramPtr linked = linkPrograms(vertexProgram, fragmentProgram, context.profile);
  context.ledger.recharge(program, vertexProgram.size() + fragmentProgram.size());

  context.report(calls::UploadProgram{vertexProgram, fragmentProgram}, &program);
  program.storage = linked;
  program.vertexTokens = static_cast<int>(linked->vertex.instructions.size());
  program.fragmentTokens = static_cast<int>(linked->fragment.instructions.size());
  if (context.drawState.program.get() == &program) context.drawState.loadSamplers();
  context.engine().prepare(linked);
}

}  // namespace s3dref
