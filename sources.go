// Package sources has no API: import dodeca/go/dodeca.
//
// The go command neither watches nor vendors what cgo includes from other folders, unless a
// package embeds it. The linker drops the unused variable.
package sources

import "embed"

//go:embed include src/*/*.?pp src/*/*.h src/*/*/*.hpp generated/curves
var _ embed.FS
