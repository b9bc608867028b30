package e2e

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

// largeApp has so much metadata and code that it is mapped, and is walked and searched on every core.
// Each of its 1,500 classes has four methods, of which one sends the colliding selector.
func largeApp(t *testing.T, setup string) string {
	t.Helper()
	const class = `@interface C%[1]d : NSObject @end
		@implementation C%[1]d
		- (int)first%[1]d:(UIView *)view { return [view xx_go] + %[1]d; }
		- (id)second%[1]d { return [self description]; }
		- (const char *)third%[1]d { return "third%[1]d"; }
		+ (int)fourth%[1]d { return %[1]d; }
		@end
		`
	return fixture.Build(t, setup+"\n"+twoCategories+"objc Many <<'END'\n#import <UIKit/UIKit.h>\n@interface UIView (A) - (int)xx_go; @end\n"+
		numbered(1500, class)+"END\nexe App Many.o A.o B.o; zip -q App.zip App")
}

func TestLargeImageReadsTheSameFromDiskAndFromAZip(t *testing.T) {
	t.Parallel()
	for _, setup := range []string{"CFLAGS=(-O0)", "CFLAGS=(-O1); LD=lld", "target x86_64 macos 13.0; CFLAGS=(-O0)"} {
		dir := largeApp(t, setup)
		out := run(t, dir, "scan", "App")
		assert.Contains(t, out.stdout, "1,500 classes", setup)
		assert.Contains(t, out.stdout, "6,002 methods", setup)
		assert.Contains(t, out.stdout, "Sent by: App in 1,500 places", setup)
		assert.Equal(t, run(t, dir, "dump", "App.zip").stdout, run(t, dir, "dump", "App").stdout, setup)
	}
}

// The checksum covers the whole entry, also what a scan has no need to read.
func TestWrongByteInALargeStoredEntry(t *testing.T) {
	t.Parallel()
	dir := largeApp(t, "CFLAGS=(-O0)")
	fixture.Run(t, dir, "head -c 3000000 /dev/zero >>App; printf last-bytes >>App; zip -q0 stored.zip App")
	require.Equal(t, 1, run(t, dir, "scan", "stored.zip").status)
	whole := read(t, dir, "stored.zip")
	for _, mark := range []string{"xx_go", "third1499", "last-bytes"} {
		changed := bytes.Replace(whole, []byte(mark), []byte(strings.ToUpper(mark)), 1)
		assert.Empty(t, refused(t, write(t, "a.zip", changed), "a.zip", "App", "checksum").findings(), mark)
	}
}

func TestDamagedLargeImageGivesOneAnswer(t *testing.T) {
	t.Parallel()
	whole, random := read(t, largeApp(t, "CFLAGS=(-O0)"), "App"), rand.New(rand.NewPCG(1, 2))
	unread := 0
	for i := range 30 {
		dir := write(t, "App", damage(random, whole))
		out := run(t, dir, "scan", "App")
		require.NotContains(t, out.stdout+out.stderr, "catscan failed", i)
		require.NotContains(t, out.stderr, "goroutine", i)
		require.Equal(t, out, run(t, dir, "scan", "App"), i)
		if out.status == 2 {
			unread++
		}
	}
	assert.Positive(t, unread)
}
