package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
)

func TestDefinitionsThatDifferOnlyInATable(t *testing.T) {
	t.Parallel()
	const source = `
		objc NAME/Hex <<'END'
		#import <UIKit/UIKit.h>
		@implementation UIColor (Hex)
		- (int)xx_shade:(long)n { static const int table[] = {1, 5, 2, 9, LAST}; return table[n]; }
		@end
		END
	`
	version := func(name, last string) string { return strings.NewReplacer("NAME", name, "LAST", last).Replace(source) }
	dir := fixture.Build(t, version("Ads", "4")+version("Pay", "7")+`
		objc Pad <<<'const int padding[9] = {3};'
		app Old {Ads,Pay}/Hex.o; app Padded Pad.o {Ads,Pay}/Hex.o; app Swapped {Pay,Ads}/Hex.o
		for name in Old Padded Swapped; do strip $name.app/$name; done
		framework Ads Ads/Hex.o; app Both Pay/Hex.o -framework Ads`)
	run(t, dir, "scan", "Old.app", "--write-baseline", "baseline.json")
	for app, want := range map[string]int{"Padded.app": 0, "Swapped.app": 1} {
		assert.Equal(t, want, run(t, dir, "scan", app, "--baseline", "baseline.json").status, app)
		assert.Equal(t, want, run(t, dir, "diff", "Old.app", app).status, app)
	}
	assert.NotContains(t, collisionIn(t, dir, "Both.app/Both App.app/Frameworks/Ads.framework").Fix, "remove the other copies")
}
