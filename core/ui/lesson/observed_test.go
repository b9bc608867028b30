package lesson_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
	"catscan/internal/observed"
)

// ownersAt names the class or category of each of some recorded IMPs.
func ownersAt(t *testing.T, facts observed.Facts, imps ...string) string {
	var names []string
	for imp := range strings.FieldsSeq(strings.Join(imps, " ")) {
		names = append(names, matches(t, `(\w+)\)? \S+\]$`, facts["symbol "+imp])[0])
	}
	return strings.Join(names, ", ")
}

// The other questions are about the compiler, the linker or dyld, which the runtime cannot decide.
func TestAnswersAreWhatTheRuntimeDid(t *testing.T) {
	read := func(name string) map[string]observed.Facts {
		return observed.Read(t, fixture.Path("testdata/observed/"+name+".observed"))
	}
	for version, facts := range read("Whoami") {
		assert.Equal(t, ownersAt(t, facts, facts["lookup TestObject@Whoami -whoami"]), answer(t, 4, 3), version)
	}
	for version, facts := range read("Swapped") {
		assert.Equal(t, ownersAt(t, facts, facts["lookup TestObject@Swapped -whoami"]), answer(t, 4, 5), version)
	}
	for version, facts := range read("Loads") {
		assert.Equal(t, ownersAt(t, facts, facts["loads"]), answer(t, 8, 3), version)
		assert.Equal(t, facts["lookup Animal@Loads +initialize"], facts["lookup Dog@Loads +initialize"], version)
		assert.Equal(t, ownersAt(t, facts, facts["lookup Dog@Loads +initialize"])+"'s, twice", answer(t, 8, 5), version)
	}
	for version, facts := range read("Zoo") {
		assert.Regexp(t, "^"+answer(t, 10, 3)+":", facts["lookup Animal@Animal -rest"], version)
		assert.Regexp(t, "^"+answer(t, 10, 5)+":", facts["lookup Animal@Animal -speak"], version)
	}
	for version, facts := range read("Hooked") { // each hook calls on by sending its own selector
		sent := func(selector string) string { return facts["exchanged Animal@Hooked -"+selector] }
		assert.Equal(t, ownersAt(t, facts, sent("speak"), sent("play_speak"), sent("eat_speak")), answer(t, 11, 4), version)
	}
	for version, facts := range read("Cancelled") {
		assert.Equal(t, ownersAt(t, facts, facts["exchanged Animal@Cancelled -speak"]), answer(t, 11, 6), version)
	}
	// Each of Animal's three lists has -speak, so the answers follow from the finished array and from the winner.
	for version, facts := range read("Animal") {
		lists := 0
		for key, call := range facts {
			if strings.HasPrefix(key, "attach Animal@Animal -methods") {
				lists += len(regexp.MustCompile(`Animal:0x`).FindAllString(call, -1))
			}
		}
		assert.Equal(t, strconv.Itoa(lists), answer(t, 3, 3), version)
		assert.Regexp(t, "^"+ownersAt(t, facts, facts["lookup Animal@Animal -speak"])+", .*, Animal$", answer(t, 9, 3), version)
	}
}
