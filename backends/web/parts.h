#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The optional parts in backends/web/, whether s3dref is installed or runs where it was built. All
// functions throw Unsupported, with the command that installs what is missing.
namespace s3dref::backends::web {

// Into the user's cache, unless they are there. Gives their folder.
std::filesystem::path setUpParts();

// A file that `setup` compiles from Haxe, such as "player.swf".
std::filesystem::path builtPart(std::string_view name);

// The command that runs one of the Node.js programs, such as "serve.mjs".
std::vector<std::string> nodeCommand(std::string_view script);

}  // namespace s3dref::backends::web
