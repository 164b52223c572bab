#pragma once

#include <s3dref/canvas3d.h>

// Each draws one frame, and reads its files from the examples/ folder that it is given.
void drawRotatingCube(s3dref::Canvas3D& canvas, const std::filesystem::path& examples, int frame);
void drawXmlCube(s3dref::Canvas3D& canvas, const std::filesystem::path& examples, int frame);
void drawLightmapRoom(s3dref::Canvas3D& canvas, const std::filesystem::path& examples, int frame);
