package macho

import (
	"testing"

	"github.com/blacktop/go-macho/types"
	"github.com/stretchr/testify/assert"
)

// The numbers are those of <mach/machine.h>. A subtype's top byte holds capability bits.
func TestArchName(t *testing.T) {
	for want, numbers := range map[string][2]uint32{
		"arm64": {0x0100000c, 0}, "arm64e": {0x0100000c, 0x80000002}, "arm64_32": {0x0200000c, 1},
		"x86_64": {0x01000007, 0x80000003}, "x86_64h": {0x01000007, 8}, "i386": {7, 3},
		"armv6": {12, 6}, "armv7": {12, 9}, "armv7s": {12, 11}, "armv7k": {12, 12},
	} {
		assert.Equal(t, want, ArchName(types.CPU(numbers[0]), types.CPUSubtype(numbers[1])))
	}
}
