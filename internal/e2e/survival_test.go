package e2e

import (
	"bytes"
	"debug/macho"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

// damageable builds a file of each kind. Evidence is scanned beside the app that it belongs to.
const damageable = `cp -r "$ROOT"/testdata/shop/* "$ROOT"/core/ui/examples/bin/{Whoami,Cancelled} "$ROOT"/testdata/seeds/code-* .
	cp Shop.app.dSYM/Contents/Resources/DWARF/Shop dsym; tar -cf Shop.tar Shop.app; tar -czf Shop.tgz Shop.app
	for slice in "arm64 ios 16.0" "arm64e ios 12.0" "arm64e ios 16.0" "x86_64 macos 10.5" "arm64_32 watchos 9.0" "armv7 ios 9.0"; do
	target $slice` + sample + `dylib $ARCH-$MINOS $OBJECTS; link $ARCH.o -r $OBJECTS; archive $ARCH.a $OBJECTS
	done
	target arm64 ios 16.0` + swiftCart + `dylib swift Cart.o Ads.o
	lipo -create arm64-16.0 armv7-9.0 -output fat; lipo -create arm64.a armv7.a -output fat.a
	ipa Shop.ipa Shop.app; ipa stored.ipa Shop.app/Frameworks/Chain.framework -0 -fz; zip -q0 nested.zip Shop.ipa`

func TestSurvivesDamagedFiles(t *testing.T) {
	t.Parallel()
	runs := 400
	if *long {
		runs = 10_000
	}
	files := strings.Fields(`Whoami arm64-16.0 arm64e-12.0 arm64e-16.0 x86_64-10.5 arm64_32-9.0 armv7-9.0 swift fat
		arm64.o x86_64.o armv7.o arm64.a fat.a Shop.ipa stored.ipa nested.zip Shop.tar Shop.tgz
		Cancelled code-arm64 code-x86_64 code-arm64.o code-x86_64.o +dsym +Shop-LinkMap.txt +libAds.a`)
	dir := fixture.Build(t, damageable)
	for index, file := range files {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			name, evidence := strings.CutPrefix(file, "+")
			paths := []string{name}
			if evidence {
				paths = append(paths, filepath.Join(dir, "Shop.app"))
			}
			whole, intact := read(t, dir, name), scan(t, dir, strings.Join(paths, " "))
			require.Empty(t, intact.Unread)
			for seed := index; seed < runs; seed += len(files) {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					random := rand.New(rand.NewPCG(uint64(seed), 0))
					data := damage(random, whole)
					dir := write(t, name, data)
					r := parse(t, run(t, dir, append([]string{"scan", "--format", "json"}, paths...)...))
					if len(data) < len(whole) && len(r.Unread) == 0 && !evidence {
						assert.Equal(t, intact.findings(), r.findings(), "a file cut to %d bytes looks whole", len(data))
					}
					command := [][]string{{"scan", "--notes"}, {"dump"}, {"explain", "whoami"}, {"explain", name}, {"draw", "--class", "TestObject"}}[random.IntN(5)]
					run(t, dir, append(command, paths...)...)
				})
			}
		})
	}
}

// damage cuts a file short, or changes a few of its words. It spares the zeros that pad most of a small image.
func damage(random *rand.Rand, whole []byte) []byte {
	var words []int
	for offset := 0; offset+8 <= len(whole); offset += 4 {
		if le.Uint64(whole[offset:]) != 0 {
			words = append(words, offset)
		}
	}
	word := func() int { return words[random.IntN(len(words))] }
	if random.IntN(5) == 0 {
		return whole[:word()+random.IntN(4)]
	}
	data := slices.Clone(whole)
	for range 1 << random.IntN(5) {
		switch at := data[word():]; random.IntN(4) {
		case 0:
			at[random.IntN(4)] ^= 1 << random.IntN(8)
		case 1:
			le.PutUint32(at, []uint32{0, 1, 0x00ffffff, 0x7fffffff, 0x80000000, 0xffffffff}[random.IntN(6)])
		case 2:
			le.PutUint32(at, random.Uint32())
		default: // one pointer in place of another makes cycles
			copy(at[:8], whole[word():])
		}
	}
	return data
}

func TestOutOfRangeIsListedAsUnread(t *testing.T) {
	t.Parallel()
	const (
		far      = 0x7fff0000
		class    = "_OBJC_CLASS_$_TestObject"
		ro       = "__OBJC_CLASS_RO_$_TestObject"
		category = "__OBJC_$_CATEGORY_TestObject_$_V1"
		methods  = "__OBJC_$_CATEGORY_INSTANCE_METHODS_TestObject_$_V1"
	)
	whole := fixture.Read(t, example)
	p := newPatch(t, whole)
	// One bad field of V1 costs at most V1: V2 still collides with the class.
	local := map[string]int{
		"catlist entry":       p.section("__objc_catlist"),
		"category name":       p.symbol(category),
		"category class":      p.symbol(category) + 8,
		"instance methods":    p.symbol(category) + 16,
		"class methods":       p.symbol(category) + 24,
		"protocols":           p.symbol(category) + 32,
		"properties":          p.symbol(category) + 40,
		"method count":        p.symbol(methods) + 4,
		"selector":            p.symbol(methods) + 8,
		"types":               p.symbol(methods) + 16,
		"IMP":                 p.symbol(methods) + 24,
		"protocol count":      p.symbol("__OBJC_CATEGORY_PROTOCOLS_$_TestObject_$_V1"),
		"protocol":            p.symbol("__OBJC_CATEGORY_PROTOCOLS_$_TestObject_$_V1") + 8,
		"property count":      p.symbol("__OBJC_$_PROP_LIST_TestObject_$_V1") + 4,
		"property name":       p.symbol("__OBJC_$_PROP_LIST_TestObject_$_V1") + 8,
		"non-lazy class list": p.section("__objc_nlclslist"),
	}
	wider := map[string]int{
		"classlist entry":     p.section("__objc_classlist"),
		"isa":                 p.symbol(class),
		"class data":          p.symbol(class) + 32,
		"class name":          p.symbol(ro) + 24,
		"base methods":        p.symbol(ro) + 32,
		"number of commands":  16,
		"size of commands":    20,
		"size of a command":   36,
		"segment offset":      p.header("__DATA") + 32,
		"segment size":        p.header("__DATA") + 40,
		"number of sections":  p.header("__DATA") + 56,
		"catlist address":     p.header("__objc_catlist") + 32,
		"catlist size":        p.header("__objc_catlist") + 40,
		"bind offset":         p.command(lcDyldInfoOnly) + 16,
		"bind size":           p.command(lcDyldInfoOnly) + 20,
		"symbol table offset": p.command(macho.LoadCmdSymtab) + 8,
		"number of symbols":   p.command(macho.LoadCmdSymtab) + 12,
		"string table size":   p.command(macho.LoadCmdSymtab) + 20,
		"library name":        p.command(macho.LoadCmdDylib) + 8,
	}
	for _, fields := range []map[string]int{local, wider} {
		for name, offset := range fields {
			t.Run(name, func(t *testing.T) {
				p := newPatch(t, whole)
				p.put32(offset, far)
				r := refused(t, write(t, "Whoami", p.data), "Whoami", "Whoami")
				if local[name] != 0 {
					assert.Equal(t, "V2", r.Processes[0].find(t, "collision", "-[TestObject whoami]").Definitions[0].owner())
				}
			})
		}
	}
}

func TestCyclesEnd(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `target arm64 ios 12.0
		objc A <<'E'
		#import <Foundation/Foundation.h>
		@protocol Inner @end
		@protocol Outer <Inner> @end
		@interface Base : NSObject @end
		@interface Cart : Base @end
		@interface Box : Cart @end
		@interface Box (A) <Outer> @property int xx_absent; @end
		@implementation Base @end
		@implementation Cart + (void)load {} @end
		@implementation Box + (void)load {} @end
		@implementation Box (A) - (int)xx_go { return 1; } @end
		E
		exe App A.o`+unmerged+`
		target arm64_32 watchos 9.0`+sample+`exe chained $OBJECTS`)
	p := newPatch(t, read(t, dir, "App"))
	p.put64(p.symbol("_OBJC_CLASS_$_Cart")+8, p.address("_OBJC_CLASS_$_Box"))
	p.put64(p.symbol("__OBJC_$_PROTOCOL_REFS_Outer")+8, p.address("__OBJC_PROTOCOL_$_Outer"))
	circular := write(t, "App", p.data)
	assert.Contains(t, scan(t, circular, "App").findings(), "note missing-accessor -[Box xx_absent]")
	for _, args := range []string{"dump App", "explain xx_absent App", "draw --class Box App"} {
		assert.NotEmpty(t, run(t, circular, strings.Fields(args)...).stdout, args)
	}

	// A page with several chains lists their starts, and marks the last. This list points at itself.
	const firstPageStart, several = 22, 0x8000
	p = newPatch(t, read(t, dir, "chained"))
	le.PutUint16(p.data[p.chainStarts()[0]+firstPageStart:], several)
	parse(t, run(t, write(t, "chained", p.data), "scan", "--format", "json", "chained"))
}

func TestHostileNamesStayText(t *testing.T) {
	t.Parallel()
	const hostile = "<img src=x>\"'&|`[a](b)\x1b[2J\r\nerror: x\u202e\xff"
	placeholder := strings.Repeat("Z", len(hostile))
	dir := fixture.Build(t, strings.ReplaceAll(`
		NAME.o: CNAME -sNAME +(void)load; CNAME(ANAME) -(id)sNAME; UIView(BNAME) -uNAME; @sNAME
		archive libNAME.a NAME.o; framework FNAME; app App -ObjC libNAME.a -framework FNAME`+unmerged+`
		mkdir in; cp App.app/App old`, "NAME", placeholder))
	image := bytes.ReplaceAll(read(t, dir, "App.app/App"), []byte(placeholder), []byte(hostile))
	file := strings.ToValidUTF8(hostile, "") // as on a Mac's disk
	require.NoError(t, os.WriteFile(filepath.Join(dir, "in", file), image, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "in", "cut"+file), image[:5000], 0o600))

	outputs := map[string]output{
		"dump":    run(t, dir, "dump", "in"),
		"explain": run(t, dir, "explain", "A"+hostile, "in"),
		"draw":    run(t, dir, "draw", "--class", "C"+hostile, "in"),
		"diff":    run(t, dir, "diff", "old", "in"),
	}
	for _, format := range []string{"text", "json", "markdown", "xcode"} {
		outputs[format] = run(t, dir, "scan", "--notes", "--format", format, "in")
	}
	for name, out := range outputs {
		text := out.stdout + out.stderr
		assert.Contains(t, out.stdout, "img src", name)
		assert.True(t, utf8.ValidString(text), name)
		assert.False(t, strings.ContainsFunc(text, func(r rune) bool {
			return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Cf)
		}), "%s has a control character", name)
		assert.NotContains(t, text, "\nerror: x", name)
	}
	r := parse(t, outputs["json"])
	require.Len(t, r.findings(), 2)
	assert.Equal(t, "C"+strings.ToValidUTF8(hostile, "\ufffd"), r.Processes[0].Findings[0].Class, "JSON keeps the name itself")
	assert.NotRegexp(t, `(^|[^\\])(<img|\[a\]\(b\))`, withoutCodeSpans(outputs["markdown"].stdout))

	svg := xml.NewDecoder(strings.NewReader(outputs["draw"].stdout))
	for token, err := svg.Token(); !errors.Is(err, io.EOF); token, err = svg.Token() {
		require.NoError(t, err)
		if element, ok := token.(xml.StartElement); ok {
			assert.NotEqual(t, "img", element.Name.Local)
		}
	}
}

// withoutCodeSpans leaves the part of a Markdown text in which markup is live.
func withoutCodeSpans(markdown string) string {
	var live strings.Builder
	for line := range strings.Lines(markdown) {
		for line != "" {
			ticks := line[:len(line)-len(strings.TrimLeft(line, "`"))]
			step := max(len(ticks), 1)
			if line[0] == '\\' {
				step = min(2, len(line))
			}
			if _, after, closed := strings.Cut(line[step:], ticks); closed && ticks != "" {
				line = after
				continue
			}
			live.WriteString(line[:step])
			line = line[step:]
		}
	}
	return live.String()
}
