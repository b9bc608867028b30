package scene_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/scene"
	"catscan/internal/fixture"
)

func frozen(t *testing.T) (*scene.Scene, string) {
	parsed, err := scene.Parse(fixture.Read(t, "testdata/scenes/version1.json"))
	require.NoError(t, err)
	return parsed, strings.TrimSpace(string(fixture.Read(t, "testdata/scenes/version1.link")))
}

func TestFrozenLinkHoldsTheFrozenScene(t *testing.T) {
	want, link := frozen(t)
	unpacked, err := scene.Unpack(link)
	require.NoError(t, err)
	assert.Equal(t, want, unpacked)
}

func TestFilesAndLinksLoseNothing(t *testing.T) {
	want, _ := frozen(t)
	saved, err := scene.Parse(want.Encode())
	require.NoError(t, err)
	assert.Equal(t, want, saved)
	link, err := want.Pack()
	require.NoError(t, err)
	assert.Regexp(t, `^1\.[\w-]+$`, link)
	linked, err := scene.Unpack(link)
	require.NoError(t, err)
	assert.Equal(t, want, linked)
}

func TestBadScenes(t *testing.T) {
	const open = `{"catscanScene": 1, `
	method := func(entry string) string { return open + `"classes": [{"name": "A", "methods": [` + entry + `]}]}` }
	for _, c := range [][2]string{
		{`{"catscanScene": 3, "worlds": []}`, "version 3, and this catscan reads up to version 2"},
		{open + `"classes": [{"name": "A", "swizzles": [{"method": "run", "with": "-x"}]}]}`, "not a sign and a selector"},
		{open + `"classes": [{"name": "A", "swizzles": [{"method": "-run"}]}]}`, "needs a second method"},
		{open + `"classes": [{"name": "A", "swizzles": [{"kind": "swap", "method": "-run"}]}]}`, "addOrExchange"},
		{`{"catscanScene": "1"}`, "not a scene"},
		{`{"classes": []}`, "not a scene"},
		{`[1]`, "not a scene"},
		{open + "\n\n\"classes\": [,]}", "not valid JSON, at line 3"},
		{open + `"classes": [`, "not valid JSON"},
		{open + "\"classes\": [{\"name\": \"caf\xe9\"}]}", "UTF-8"},
		{open + `"clases": []}`, `no key "clases"`},
		{open + `"classes": [], "classes": []}`, `"classes" is given twice`},
		{open + `"classes": {}}`, `"classes" cannot hold a JSON object`},
		{open + `"classes": [null]}`, "null in place of"},
		{open + `"classes": [{}]}`, "has no name"},
		{open + `"classes": [{"name": "A"}, {"name": "A"}]}`, "defines A twice"},
		{open + `"categories": [{"name": "A"}]}`, `lacks its "class"`},
		{open + `"arch": "ppc"}`, "arm64, arm64e"},
		{open + `"minOS": "new"}`, "not an OS version"},
		{open + `"images": []}`, "at least one image"},
		{open + `"merged": true, "images": [{"name": "A"}]}`, "inside them"},
		{open + `"images": [{"name": "A"}, {"name": "A"}]}`, "two images are named A"},
		{open + `"images": [{"name": "A"}, {"name": "B", "kind": "executable"}]}`, "only the first"},
		{open + `"images": [{"name": "A"}, {"name": "B", "kind": "object"}]}`, "is an object"},
		{open + `"images": [{"name": "A", "dlopen": true}]}`, "its kind cannot have"},
		{open + `"images": [` + strings.Repeat(`{"name": "A"},`, scene.MaxImages) + `{}]}`, "1,000 images"},
		{open + `"classes": [{"name": "A", "lists": {"method": {}}}]}`, "classMethods"},
		{method(`"run"`), `in A, "run" is not a method`},
		{method(`"-(Pointt)at"`), `unknown type "Pointt"`},
		{method(`{"name": "-run", "ownr": "B"}`), `no key "ownr"`},
		{method(`{"name": "-run", "imp": "100"}`), "not an address"},
		{method(`7`), `"methods" cannot hold a JSON number`},
		{open + strings.Repeat(" ", scene.MaxSize) + `"classes": []}`, "limit is 8 MiB"},
	} {
		_, err := scene.Parse([]byte(c[0]))
		assert.ErrorContains(t, err, c[1])
	}
}

func TestDeclarations(t *testing.T) {
	for declared, want := range map[string]string{
		"-run":                                  "-run ",
		"+move:to:":                             "+move:to: ",
		"-pair::":                               "-pair:: ",
		"-(double)left":                         "-left d@:",
		"- (void)move:(CGPoint)p to:(int *)q;":  "-move:to: v@:{CGPoint=dd}^i",
		"-(void)move:(double)to:":               "-move:to: v@:d@",
		"+ (NSArray<NSString *> *)names":        "+names @@:",
		"-(BOOL)save:(NSError **)error":         "-save: B@:^@",
		"-(const char *)each:(void (^)(id))use": "-each: *@:@?",
		"-跑":                                    "-跑 ",
	} {
		side, entry, err := (&scene.Method{Name: declared}).Entry()
		require.NoError(t, err, declared)
		assert.Equal(t, want, side.Sign()+entry.Selector+" "+entry.Types)
	}
	for _, declared := range []string{"", "-", "-1st", "-two words", "-[A run]", "-(int", "-(int)", "-a:x y", "-a:x y z:", "-<b>"} {
		_, _, err := (&scene.Method{Name: declared}).Entry()
		assert.Error(t, err, declared)
	}
}

func TestBadLinks(t *testing.T) {
	_, link := frozen(t)
	for length := range len(link) {
		_, err := scene.Unpack(link[:length])
		require.ErrorContains(t, err, "damaged or cut short", "cut at %d", length)
	}
	pack := func(data string) string {
		var deflated bytes.Buffer
		writer := zlib.NewWriter(&deflated)
		_, _ = writer.Write([]byte(data))
		require.NoError(t, writer.Close())
		return "1." + base64.RawURLEncoding.EncodeToString(deflated.Bytes())
	}
	for packed, want := range map[string]string{
		"2" + link[1:]:                    "link is of version 2",
		link[:100] + "AA" + link[102:]:    "damaged",
		pack(`{"catscanScene": 9}`):       "scene of version 9",
		pack(strings.Repeat(" ", 30<<20)): "at most 2 MiB",
	} {
		_, err := scene.Unpack(packed)
		assert.ErrorContains(t, err, want)
	}
}

func TestLargeSceneGetsNoLink(t *testing.T) {
	large, _ := frozen(t)
	random, class := rand.New(rand.NewPCG(1, 1)), large.Images[0].Classes[0]
	for range 8000 {
		class.Methods = append(class.Methods, scene.Method{Name: fmt.Sprintf("-m%x", random.Uint64())})
	}
	_, err := large.Pack()
	assert.ErrorContains(t, err, "Save it and send the file")
}
