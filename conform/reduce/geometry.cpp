#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

#include "conform/judge/bindings.h"
#include "conform/reduce/stages.h"
#include "scene/model/call_arguments.h"
#include "scene/model/method.h"
#include "scene/model/script_edit.h"

namespace s3dref::conform {
namespace {

using BufferWords = std::vector<std::uint32_t>;

// Word number `at` of an upload's data: a float's bits, or an index.
std::uint32_t uploadedWord(const scene::Call& upload, std::size_t at) {
  const scene::Value& data = upload.arguments[0];
  if (const auto* floats = std::get_if<std::vector<float>>(&data))
    return std::bit_cast<std::uint32_t>(floats->at(at));
  if (const auto* integers = std::get_if<BufferWords>(&data)) return integers->at(at) & 0xFFFF;
  const std::size_t size = upload.method->kind == ResourceKind::indexBuffer ? 2 : 4;
  const ByteSpan bytes = std::get<ByteSpan>(data);
  const std::size_t offset = static_cast<std::uint32_t>(integerAt(upload, 1)) + at * size;
  std::uint32_t word = 0;
  if (offset + size <= bytes.size()) std::memcpy(&word, &bytes[offset], size);
  return word;
}

// What a buffer holds when a draw is made. It is empty if the draw cannot use the buffer.
BufferWords contentsOf(const scene::Script& script, int buffer, const scene::Call& draw) {
  BufferWords words;
  std::size_t stride = 1;
  for (const scene::Call& call : std::span(script.calls).first(draw.index)) {
    if (buffer < 0 || call.resource != buffer || call.throws != 0) continue;
    if (call.method->role == scene::Role::dispose) return {};
    if (call.method->role == scene::Role::create) {
      if (call.method->kind == ResourceKind::vertexBuffer) stride = integerAt(call, 1);
      words.resize(integerAt(call, 0) * stride);
      continue;
    }
    const std::size_t first = integerAt(call, call.arguments.size() - 2) * stride;
    const std::size_t count = integerAt(call, call.arguments.size() - 1) * stride;
    for (std::size_t at = 0; at < count && first + at < words.size(); ++at)
      words[first + at] = uploadedWord(call, at);
  }
  return words;
}

BufferWords drawnIndices(const scene::Script& script, const scene::Call& draw) {
  if (draw.method->role != scene::Role::draw || draw.throws != 0) return {};
  const BufferWords all = contentsOf(script, resourceAt(draw, 0), draw);
  const std::int64_t first = integerAt(draw, draw.arguments.size() - 2);
  const std::int64_t asked = integerAt(draw, draw.arguments.size() - 1);
  const std::int64_t count = 3 * (asked == -1 ? (std::ssize(all) - first) / 3 : asked);
  if (first < 0 || count < 0 || first + count > std::ssize(all)) return {};
  return {all.begin() + first, all.begin() + first + count};
}

// The calls that draw these indices from a buffer of their own.
std::vector<scene::Call> drawOfIndices(scene::Script& script, scene::Call draw, const BufferWords& indices) {
  const auto count = static_cast<double>(indices.size());
  scene::Call creation = scene::makeCall("createIndexBuffer", {count});
  scene::Call upload = scene::makeCall("uploadFromVector", {indices, 0.0, count}, ResourceKind::indexBuffer);
  creation.viewport = draw.viewport;
  upload.resource = addResource(script, creation, "indices");
  draw.arguments.front() = scene::ResourceRef{upload.resource};
  draw.arguments[draw.arguments.size() - 2] = 0.0;
  draw.arguments.back() = -1.0;
  return {creation, upload, draw};
}

// The calls that make a buffer of just these vertices, with zeros where no stream reads, and bind it.
std::vector<scene::Call> streamsOfVertices(scene::Script& script, const scene::Call& draw,
                                           std::vector<scene::Call> streams, const BufferWords& vertices) {
  const int buffer = resourceAt(streams.front(), 1);
  const BufferWords all = contentsOf(script, buffer, draw);
  scene::Call creation = creatorOf(script, buffer);
  const std::size_t stride = integerAt(creation, 1);
  std::vector<float> numbers(vertices.size() * stride);
  bool hasBytes = false;
  for (const scene::Call& stream : streams) {
    if (!std::holds_alternative<double>(stream.arguments[3])) continue;
    const bool isBytes = static_cast<VertexFormat>(integerAt(stream, 3)) == VertexFormat::bytes4;
    hasBytes = hasBytes || isBytes;
    const std::size_t first = integerAt(stream, 2);
    const std::size_t end = std::min(stride, first + (isBytes ? 1 : integerAt(stream, 3) + 1));
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
      for (std::size_t word = first; word < end && vertices[vertex] * stride + word < all.size(); ++word)
        numbers[vertex * stride + word] = std::bit_cast<float>(all[vertices[vertex] * stride + word]);
    }
  }

  const auto count = static_cast<double>(vertices.size());
  scene::Call upload = scene::makeCall("uploadFromVector", {numbers, 0.0, count}, ResourceKind::vertexBuffer);
  if (hasBytes) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(numbers.data());
    const ByteSpan bytes = script.assets->byteArrays.emplace_back(first, first + 4 * numbers.size());
    upload = scene::makeCall("uploadFromByteArray", {bytes, 0.0, 0.0, count}, ResourceKind::vertexBuffer);
  }
  creation.arguments[0] = count;
  upload.resource = addResource(script, creation, "vertices");
  for (scene::Call& stream : streams) stream.arguments[1] = scene::ResourceRef{upload.resource};
  streams.insert(streams.begin(), {creation, upload});
  return streams;
}

scene::Script withOwnVertices(scene::Script script, const scene::Call& draw, BufferWords indices) {
  BufferWords vertices;
  std::map<std::uint32_t, std::uint32_t> renumbered;
  for (std::uint32_t& index : indices) {
    const auto [entry, isNew] = renumbered.try_emplace(index, vertices.size());
    if (isNew) vertices.push_back(index);
    index = entry->second;
  }
  std::map<int, std::vector<scene::Call>> streamsOfBuffer;
  for (const auto& [slot, stream] : bindingsBefore(script, draw).streams) {
    const int buffer = resourceAt(*stream, 1);
    if (creatorOf(script, buffer).method->name == "createVertexBuffer")
      streamsOfBuffer[buffer].push_back(*stream);
  }

  std::vector<scene::Call> calls;
  const auto append = [&](const std::vector<scene::Call>& more) {
    calls.insert(calls.end(), more.begin(), more.end());
  };
  for (const auto& entry : streamsOfBuffer) append(streamsOfVertices(script, draw, entry.second, vertices));
  append(drawOfIndices(script, draw, indices));
  for (const auto& entry : streamsOfBuffer) append(entry.second);  // for the draws that follow
  return withCallReplaced(std::move(script), draw.index, std::move(calls));
}

}  // namespace

// Both go from the back, where added calls do not move those that are still to come.
void dropTriangles(Shrinker& shrinker) {
  for (std::size_t index = shrinker.best().calls.size(); index-- > 0;) {
    const BufferWords indices = drawnIndices(shrinker.best(), shrinker.best().calls[index]);
    if (indices.size() <= 3) continue;
    const scene::Script whole = shrinker.best();
    shrinker.bisect(indices.size() / 3, [&](const std::vector<bool>& left) {
      BufferWords fewer;
      for (std::size_t at = 0; at < indices.size(); ++at) {
        if (left[at / 3]) fewer.push_back(indices[at]);
      }
      scene::Script candidate = whole;
      std::vector<scene::Call> calls = drawOfIndices(candidate, whole.calls[index], fewer);
      return !fewer.empty() &&
             shrinker.attempt(withCallReplaced(std::move(candidate), index, std::move(calls)));
    });
  }
}

void dropVertices(Shrinker& shrinker) {
  for (std::size_t index = shrinker.best().calls.size(); index-- > 0;) {
    const scene::Call& draw = shrinker.best().calls[index];
    BufferWords indices = drawnIndices(shrinker.best(), draw);
    if (!indices.empty()) shrinker.attempt(withOwnVertices(shrinker.best(), draw, std::move(indices)));
  }
}

}  // namespace s3dref::conform
