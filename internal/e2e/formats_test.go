package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gomacho "github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types/objc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

// sample has collisions on both sides of a class of its own, and on a class of the system.
const sample = `
	base.o: TestObject -xx_base -whoami +whoami
	V1.o: TestObject(V1) -xx_one -whoami +whoami
	V2.o: TestObject(V2) -whoami -xx_two: +whoami
	S1.o: NSString(S1) -xx_one -xx_same
	S2.o: NSString(S2) -xx_same +xx_two
	OBJECTS="base.o V1.o V2.o S1.o S2.o"
`

// A link is one way to link the sample.
type link struct {
	command string
	// fixups is what the linker must have produced, so that the row tests what it claims to.
	fixups string
}

const unmerged = ` "${UNMERGED[@]}"`

var targets = map[string][]link{
	"arm64 ios 16.0": {
		{"exe", "chained 6"}, {"exe" + unmerged, "chained 6"}, {"dylib", "chained 6"}, {"link -bundle", "chained 6"},
		{"exe -no_fixup_chains", "opcodes"}, {"exe -dead_strip", "chained 6"},
		{"exe -no_objc_category_merging", "chained 6"}, // relative and pointer lists in one image
		{"dylib -interposable" + unmerged, "chained 6"}, {"dylib -flat_namespace" + unmerged, "chained 6"},
		{"dylib -interposable -no_fixup_chains" + unmerged, "opcodes"}, {"dylib -flat_namespace -no_fixup_chains" + unmerged, "opcodes"},
		{"LD=lld exe", "chained 2"}, {"LD=lld exe -no_fixup_chains", "opcodes"}, {"LD=lld dylib -flat_namespace", "chained 2"},
		{"LD=lld exe -objc_category_merging", "chained 2"},
	},
	"arm64 ios 14.0":            {{"exe", "chained 2"}, {"dylib" + unmerged, "chained 2"}},
	"arm64 ios 12.0":            {{"exe", "opcodes"}, {"exe" + unmerged, "opcodes"}, {"LD=lld exe", "opcodes"}},
	"arm64 macos 13.0":          {{"exe", "chained 6"}, {"link -dylib -install_name /usr/lib/libsample.dylib -not_for_dyld_shared_cache" + unmerged, "chained 6"}},
	"arm64e ios 16.0":           {{"exe", "chained 12"}, {"dylib", "chained 12"}, {"exe" + unmerged, "chained 12"}, {"exe -no_objc_relative_method_lists", "chained 12"}},
	"arm64e ios 14.0":           {{"exe", "chained 1"}, {"exe" + unmerged, "chained 1"}, {"dylib -no_objc_relative_method_lists", "chained 1"}},
	"arm64e ios 12.0":           {{"exe", "threaded"}, {"exe" + unmerged, "threaded"}, {"dylib", "threaded"}},
	"x86_64 macos 13.0":         {{"exe", "chained 6"}, {"dylib", "chained 6"}, {"LD=lld exe", "chained 2"}},
	"x86_64 macos 10.14":        {{"exe", "opcodes"}, {"exe" + unmerged, "opcodes"}, {"dylib", "opcodes"}, {"LD=lld exe", "opcodes"}},
	"x86_64 macos 10.5":         {{"dylib", "relocations"}, {"dylib" + unmerged, "relocations"}},
	"x86_64 ios-simulator 14.0": {{"exe", "opcodes"}},
	"arm64_32 watchos 9.0":      {{"exe", "chained 3"}, {"exe" + unmerged, "chained 3"}, {"dylib", "chained 3"}},
	"arm64_32 watchos 5.0":      {{"exe", "opcodes"}},
	"armv7k watchos 7.0":        {{"exe", "chained 3"}, {"exe" + unmerged, "chained 3"}},
	"armv7k watchos 4.0":        {{"exe", "opcodes"}},
	"armv7s ios 9.0":            {{"exe", "opcodes"}},
	"armv7 ios 9.0":             {{"exe", "opcodes"}, {"exe" + unmerged, "opcodes"}, {"dylib", "opcodes"}, {"exe -fixup_chains", "chained 3"}},
	"armv7 ios 3.0":             {{"dylib" + unmerged, "relocations"}},
	"i386 ios-simulator 9.0":    {{"exe", "opcodes"}, {"exe" + unmerged, "opcodes"}, {"dylib", "opcodes"}},
}

// script puts the output and the objects between the command and its flags.
func (l link) script(out string) string {
	words := strings.Fields(l.command)
	i := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") })
	return strings.Join(slices.Insert(words, i+1, out, "$OBJECTS"), " ") + "\n"
}

func TestLinkedFormats(t *testing.T) {
	t.Parallel()
	for target, links := range targets {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			program := "target " + target + sample
			for i, l := range links {
				program += l.script(fmt.Sprint("out", i))
			}
			dir := fixture.Build(t, program+`"${APPLE}strip" -x -o stripped out0`)
			for i, l := range links {
				t.Run(l.command, func(t *testing.T) {
					file := fmt.Sprint("out", i)
					require.Equal(t, l.fixups, fixupsOf(newPatch(t, read(t, dir, file))))
					p := scan(t, dir, file).only(t)
					assert.Equal(t, strings.Fields(target)[0], p.Arch)
					agreesWithOtool(t, fixture.Inspect(t, dir, file), p)
					// go-macho reads no other kind of fixup, no 32-bit image and no class bound to its own image.
					selfBound := strings.Contains(l.command, "-interposable") || strings.Contains(l.command, "-flat_namespace") || strings.Contains(l.command, "/usr/lib")
					if wide := strings.Contains(target, "64 ") || p.Arch == "arm64e"; wide && !selfBound && l.fixups != "threaded" && l.fixups != "relocations" {
						agreesWithGoMacho(t, read(t, dir, file), p)
					}
					want := sampleFindings("certain", "V2 V1 class", "S2 S1")
					if strings.Contains(l.command, " -objc_category_merging") { // lld merges in forward order
						want = sampleFindings("certain", "V1 V2 class", "S1 S2")
					}
					assert.Equal(t, want, report{Processes: []process{p}}.findings())
				})
			}
			agreesWithOtool(t, anonymous(fixture.Inspect(t, dir, "out0")), scan(t, dir, "stripped").only(t))
		})
	}
}

func sampleFindings(certainty, own, system string) []string {
	return []string{
		"warning collision -[NSString xx_same] " + certainty + ": " + system,
		"warning collision +[TestObject whoami] " + certainty + ": " + own,
		"warning collision -[TestObject whoami] " + certainty + ": " + own,
	}
}

func fixupsOf(p *patch) string {
	const threadedOpcode = 0xd0
	info := p.command(lcDyldInfoOnly)
	switch starts := p.chainStarts(); {
	case starts != nil:
		return fmt.Sprint("chained ", le.Uint16(p.data[starts[0]+pointerFormat:]))
	case info == 0:
		return "relocations"
	case p.data[p.get32(info+16)] == threadedOpcode:
		return "threaded"
	default:
		return "opcodes"
	}
}

// anonymous gives the methods as they must be reported once their symbols are gone.
func anonymous(methods []fixture.Method) []fixture.Method {
	for i := range methods {
		methods[i].Category = "?" + methods[i].List
	}
	return methods
}

// agreesWithOtool holds the count of methods, and every collision's owners, lists and IMPs, against otool and nm.
func agreesWithOtool(t *testing.T, methods []fixture.Method, p process) {
	t.Helper()
	want, got := map[string][]string{}, map[string][]string{}
	for _, m := range methods {
		want[m.Name] = append(want[m.Name], fmt.Sprintf("%s in %q at %#x", cmp.Or(m.Category, "class"), m.List, m.IMP))
	}
	maps.DeleteFunc(want, func(_ string, definitions []string) bool { return len(definitions) < 2 })
	require.NotEmpty(t, want)
	for _, f := range p.collisions() {
		for _, d := range f.Definitions {
			got[f.subject()] = append(got[f.subject()], fmt.Sprintf("%s in %q at %s", d.owner(), d.List, d.IMP))
		}
	}
	assert.Equal(t, want, got)
	assert.Equal(t, len(methods), p.Images[0].Methods)
}

func TestCommittedFixturesAgreeWithRecordedOtool(t *testing.T) {
	t.Parallel()
	for _, arch := range []string{"arm64", "armv7"} {
		dir := fixture.Path("testdata/whoami/" + arch)
		recorded := func(name string) []fixture.Method {
			return fixture.Otool(string(read(t, dir, name+".otool.txt")), string(read(t, dir, name+".nm.txt")))
		}
		for name, want := range map[string][]string{
			"merged":   {"V2 libAds.a(V2.o)", "V1 V1.o", "class TestObject.o"},
			"unmerged": {"V2 libAds.a(V2.o)", "V1 V1.o", "class TestObject.o"},
			"swapped":  {"V1 V1.o", "V2 libAds.a(V2.o)", "class TestObject.o"},
		} {
			p := scan(t, dir, name).only(t)
			agreesWithOtool(t, recorded(name), p)
			if arch == "arm64" {
				agreesWithGoMacho(t, read(t, dir, name), p)
			}
			require.Len(t, p.Findings, 1)
			assert.Equal(t, want, p.Findings[0].owners(), "%s/%s", arch, name)
		}
		agreesWithOtool(t, anonymous(recorded("merged")), scan(t, dir, "stripped").only(t))
	}
}

// agreesWithGoMacho takes selectors and class names from the metadata, where otool and nm take them from symbols.
func agreesWithGoMacho(t *testing.T, data []byte, p process) {
	t.Helper()
	file, err := gomacho.NewFile(bytes.NewReader(data))
	require.NoError(t, err)
	classes, err := file.GetObjCClasses()
	require.NoError(t, err)
	categories, _ := file.GetObjCCategories() // an error where there are none
	want, got := map[string][]string{}, map[string][]string{}
	add := func(class string, instance, meta []objc.Method) {
		for sign, methods := range map[string][]objc.Method{"-": instance, "+": meta} {
			for _, m := range methods {
				name := sign + "[" + class + " " + m.Name + "]"
				want[name] = append(want[name], fmt.Sprintf("%#x", m.ImpVMAddr))
			}
		}
	}
	for _, category := range slices.Backward(categories) {
		add(category.Class.Name, category.InstanceMethods, category.ClassMethods)
	}
	for _, class := range classes {
		add(class.Name, class.InstanceMethods, class.ClassMethods)
	}
	maps.DeleteFunc(want, func(_ string, imps []string) bool { return len(imps) < 2 })
	for _, f := range p.collisions() {
		for _, d := range f.Definitions {
			got[f.subject()] = append(got[f.subject()], d.IMP)
		}
	}
	assert.Equal(t, want, got)
	assert.Equal(t, []int{len(classes), len(categories)}, []int{p.Images[0].Classes, p.Images[0].Categories})
}

// No linker here writes format 9. With few imports its pointers are those of format 12.
func TestChainedFormat9(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, "target arm64e ios 16.0"+sample+"exe out $OBJECTS")
	p := newPatch(t, read(t, dir, "out"))
	for _, starts := range p.chainStarts() {
		le.PutUint16(p.data[starts+pointerFormat:], 9)
	}
	require.Equal(t, "chained 9", fixupsOf(p))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "nine"), p.data, 0o600))
	agreesWithOtool(t, fixture.Inspect(t, dir, "out"), scan(t, dir, "nine").only(t))
}
