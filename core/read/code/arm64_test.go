package code

import (
	"encoding/binary"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/arch/arm64/arm64asm"
)

// A full decoder says which registers and which address each of many random words names.
func TestARM64AgreesWithAFullDecoder(t *testing.T) {
	const address = 0x1_0000_4000
	general, random, compared := regexp.MustCompile(`\b[XW](\d+)\b`), rand.New(rand.NewPCG(1, 1)), 0
	r := &Reader{arch: &arm64}
	for range 20_000 {
		data := binary.LittleEndian.AppendUint32(nil, random.Uint32())
		want, err := arm64asm.Decode(data)
		var got instruction
		if err != nil || !r.decode(&got, address, data) || got.op == opStop || want.Op == arm64asm.PRFM {
			continue
		}
		compared++
		for _, match := range general.FindAllStringSubmatch(want.String(), -1) {
			number, _ := strconv.Atoi(match[1])
			require.NotZero(t, (got.reads|got.writes)&setOf(register(number)), "%v names %s", want, match[0])
		}
		var target uint64
		for _, operand := range want.Args {
			if distance, ok := operand.(arm64asm.PCRel); ok {
				target = address + uint64(distance)
			}
		}
		require.Equal(t, target, got.target, "%v", want)
	}
	require.Greater(t, compared, 5000)
}
