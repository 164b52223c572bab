#pragma once

#include <deque>
#include <functional>
#include <string_view>

#include "base/json/json.h"

namespace s3dref {

// JSON whose root object has one list of objects that is too long to hold as a tape. Offsets, in tapes and
// in errors, are those of the whole text.
class JsonWithList {
 public:
  // Only looks for where the objects start, and leaves all errors to the parser. `breathe` is called now
  // and then, by this and by `forEachObject`.
  JsonWithList(std::string_view text, std::string_view key, std::function<void()> breathe,
               Limits limits = {});

  // Those that were taken out: the list's objects as far as they are plainly well separated, but for the
  // last.
  std::size_t objectCount() const { return starts_.empty() ? 0 : starts_.size() - 1; }
  // Each from its start up to that of the next.
  void forEachObject(const std::function<void(std::string_view)>& visit) const;

  // Both throw JsonError. `mayTake` hears first how much memory the tape will need, and where it starts.
  using MayTake = std::function<void(std::uint64_t bytes, std::size_t offset)>;
  JsonTape parseObject(std::string_view object, const MayTake& mayTake) const;
  JsonTape parseTheRest(const MayTake& mayTake) const;

 private:
  JsonTape parsePart(std::string_view part, std::size_t gapStart, std::size_t gap,
                     const MayTake& mayTake) const;

  std::string_view text_;
  std::function<void()> breathe_;
  Limits limits_;
  std::deque<std::size_t> starts_;
};

// The first byte from `offset` on that is neither a separator nor in a comment.
std::size_t nextJsonToken(std::string_view text, std::size_t offset);

}  // namespace s3dref
