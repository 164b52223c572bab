// The names that GLU's header and tessellator take from OpenGL's, which not every system has.
#pragma once

#undef _DLL  // mingw always defines it, and glu.h would then look for its functions in a DLL

typedef void GLvoid;
typedef unsigned char GLboolean, GLubyte;
typedef int GLint, GLsizei;
typedef unsigned GLenum;
typedef float GLfloat;
typedef double GLdouble;

enum { GL_FALSE, GL_TRUE };
enum { GL_LINE_LOOP = 2, GL_TRIANGLES = 4, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN };
