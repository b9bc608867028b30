package lesson_test

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/draw/diagram"
	"catscan/internal/fixture"
)

// These tests hold each computed answer against what Apple's tools print for the same binary.

const bin = "core/ui/examples/bin"

func run(t *testing.T, program string) string { return fixture.Run(t, fixture.Path(bin), program) }

func otool(t *testing.T, args string) string { return run(t, `"${APPLE}otool" `+args) }

// matches gives the first group of each match.
func matches(t *testing.T, pattern, output string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(output, -1) {
		found = append(found, match[1])
	}
	require.NotEmpty(t, found, pattern)
	return found
}

// owners names who defines a method, in lookup order.
func owners(t *testing.T, file, method string) []string {
	var found []string
	for _, m := range fixture.Inspect(t, fixture.Path(bin), file) {
		if m.Name == method {
			found = append(found, cmp.Or(m.Category, strings.Fields(method[2:])[0]))
		}
	}
	require.NotEmpty(t, found, method)
	return found
}

func answer(t *testing.T, lesson, step int) string {
	frame := draw(t, lesson, step, diagram.View{})
	return strings.ReplaceAll(frame.Choices[frame.Answer-1], "`", "")
}

func figure(t *testing.T, lesson, step int) string {
	return strings.Join(draw(t, lesson, step, diagram.View{}).Description, "\n")
}

func TestRecord(t *testing.T) {
	_, eat, _ := strings.Cut(otool(t, "-ov Animal"), "__OBJC_$_CATEGORY_Animal_$_Eat\n")
	assert.Equal(t, `"`+matches(t, `name +0x\w+ (\w+)`, eat)[0]+`"`, answer(t, 1, 4))
	for _, field := range []string{"name", "cls", "instanceMethods", "classMethods", "protocols", "instanceProperties"} {
		address, err := strconv.ParseUint(matches(t, `(?m)^    `+field+` +(0x\w+)`, eat)[0], 0, 64)
		require.NoError(t, err)
		assert.Regexp(t, fmt.Sprintf("category_t %s: .* % x", field, binary.LittleEndian.AppendUint64(nil, address)), figure(t, 1, 4))
	}
	bind := matches(t, `__objc_const .* Foundation +(\S+)`, run(t, `"${LLVM}llvm-objdump" --macho --bind Animal`))[0]
	assert.Contains(t, figure(t, 1, 5), "in Foundation: "+bind)
}

func TestRewriterOutputIsClangs(t *testing.T) {
	printed := run(t, "occ - ../src/animal/Eat.m -rewrite-objc")
	assert.Contains(t, printed, string(fixture.Read(t, "core/ui/examples/src/animal/Eat.cpp")))
	assert.Contains(t, figure(t, 1, 4), `name: -rewrite-objc "Animal"`)
	assert.Contains(t, figure(t, 1, 4), "cls: -rewrite-objc 0,")
}

func TestAttaching(t *testing.T) {
	order := owners(t, "Animal", "-[Animal speak]")
	assert.Equal(t, strconv.Itoa(len(order)), answer(t, 3, 3))
	assert.Equal(t, strings.Join(order, ", "), answer(t, 9, 3))
	slices.Reverse(order)
	for step := 4; step <= 5; step++ {
		assert.Equal(t, order, matches(t, `attachLists\((\w+)\)`, figure(t, 2, step)))
	}
}

func TestLinkOrder(t *testing.T) {
	for step, file := range map[int]string{3: "Whoami", 5: "Swapped"} {
		assert.Equal(t, owners(t, file, "-[TestObject whoami]")[0], answer(t, 4, step))
		linked := matches(t, `OSO (\S+)`, run(t, `"${LLVM}llvm-nm" -ap `+file))
		assert.Equal(t, linked[1:], matches(t, `· (\S+\.o\)?):`, figure(t, 4, step-1)), "the debug map has the link order, after main.o")
	}
}

func TestMerging(t *testing.T) {
	const entry = `(?m)^0\w+ 0x\w+ __OBJC_\$_CATEGORY_\w+_\$_(\w+)`
	assert.Equal(t, matches(t, entry, otool(t, "-ov Animal")), matches(t, `\((\w+)\) \[`, figure(t, 5, 2)))
	left := matches(t, entry, otool(t, "-ov Merged"))
	assert.Equal(t, strconv.Itoa(len(left)), answer(t, 5, 3))
	assert.Equal(t, owners(t, "Merged", "-[Animal speak]"), matches(t, `-speak (\w+)`, figure(t, 5, 4)))
	assert.Contains(t, figure(t, 5, 5), "("+left[0]+") · category_t.instanceMethods: -squeaks "+owners(t, "Merged", "-[NSString squeaks]")[0])
}

func TestExtensionAndProperty(t *testing.T) {
	class, category, _ := strings.Cut(otool(t, "-ov Goods"), "__objc_catlist")
	assert.Contains(t, class, "-[Goods restock]")
	assert.Equal(t, "In the list of Goods", answer(t, 6, 3))
	assert.Contains(t, figure(t, 6, 4), matches(t, `instanceSize +(\d+)`, class)[0]+" bytes: isa")
	assert.Equal(t, matches(t, `name +0x\w+ (_\w+)`, class), matches(t, ` (_\w+) 8 bytes`, figure(t, 6, 4)))
	assert.Contains(t, figure(t, 7, 3), "note "+matches(t, `attributes 0x\w+ (T@.*)`, category)[0])

	size := func(file string) int {
		bytes, err := strconv.Atoi(matches(t, `instanceSize +(\d+)`, otool(t, "-ov "+file))[0])
		require.NoError(t, err)
		return bytes
	}
	without := fixture.Build(t, `occ Goods.o "$ROOT/core/ui/examples/src/goods/Goods.m"; exe Goods Goods.o`) + "/Goods"
	assert.Equal(t, fmt.Sprint(size("Goods")-size(without), " bytes"), answer(t, 7, 3))
}

func TestLoadAndInitialize(t *testing.T) {
	symbols := run(t, `"${LLVM}llvm-nm" Loads`)
	section := func(name string) (names []string) {
		for _, low := range matches(t, `([0-9a-f]{8}) 00000001`, strings.ReplaceAll(otool(t, "-s __DATA "+name+" Loads"), "\t", " ")) {
			names = append(names, matches(t, `00000001`+low+` . \S+\$_(\w+)\n`, symbols)[0])
		}
		return names
	}
	// The subclass is listed first, so only the rule "superclass first" can put Animal ahead.
	require.Equal(t, []string{"Dog", "Animal"}, section("__objc_nlclslist"))
	assert.Equal(t, "Animal, Dog, "+strings.Join(section("__objc_nlcatlist"), ", "), answer(t, 8, 3))

	assert.NotContains(t, symbols, "[Dog initialize]")
	winner := owners(t, "Loads", "+[Animal initialize]")[0]
	assert.Equal(t, winner+"'s, twice", answer(t, 8, 5))
}

func TestEveryRuntimeEndsInOneOrder(t *testing.T) {
	categories := matches(t, `(?m)^0\w+ 0x\w+ __OBJC_\$_CATEGORY_Crowded_\$_(\w+)`, otool(t, "-ov Crowded"))
	slices.Reverse(categories)
	assert.Equal(t, 5, strings.Count(figure(t, 9, 6), categories[0]+", "+categories[1]+" … Crowded"))
}

func TestFrameworks(t *testing.T) {
	assert.Equal(t, matches(t, `@rpath/(Eat|Play)\.`, otool(t, "-L Zoo/Zoo.app/Zoo"))[0], answer(t, 10, 3), "dyld lists them in load-command order")
	assert.Equal(t, "Zoo", answer(t, 10, 5))
	imp := matches(t, `imp +0x\w+ \((0x\w+)`, otool(t, "-ov Zoo/Zoo.app/Zoo"))[0]
	member := matches(t, `libAds\.a:(\S+):.* -\[Animal\(Common\) speak\]`, run(t, `"${LLVM}llvm-nm" -A Zoo/libAds.a`))[0]
	assert.Contains(t, figure(t, 10, 6), imp+" IMP, Common list's name, ? object")
	assert.Contains(t, figure(t, 10, 6), imp+" IMP, Common list's name, libAds.a("+member+") object")
}
