// Package toolchain runs the Go that is installed: it asks for its settings,
// lists packages, and compiles for this machine, the browser and the sandbox.
//
// The go command spends much of a small build on finding out that the imported
// packages are up to date. So [Toolchain.Build] calls the compiler and the
// linker itself where the result is sure to be the same, and the go command
// for all else. [Archives] does so for code that is not trusted.
//
// The go command builds every program on other systems than Linux, and on Linux one with:
//
//   - flags of its own, as from %test or %goflags, or other files in its folder;
//   - cgo, also through package net or os/user, or a directive such as //go:embed;
//   - GOFIPS140, or GOFLAGS other than -tags, -modcacherw, -p and -buildvcs.
//
// What the compiler and the linker must be told is kept in the folder "recipes" of Knightbook's
// cache. The first build with a new set of imports, or after an edit to an imported package,
// has to find that out, and takes somewhat longer than go build.
package toolchain
