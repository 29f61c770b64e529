# A project that uses an installed dodeca. Configure it with -DCMAKE_PREFIX_PATH=<prefix>.
cmake_minimum_required(VERSION 3.22)
project(bilinear LANGUAGES C)

find_package(dodeca 0.1 REQUIRED)

add_executable(bilinear bilinear.c)
target_link_libraries(bilinear PRIVATE dodeca::dodeca)

add_executable(bilinear-static bilinear.c)
target_link_libraries(bilinear-static PRIVATE dodeca::static)
