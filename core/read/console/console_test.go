package console_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/objc"
	"catscan/core/read/console"
)

func TestLinesThatAreHardToSplit(t *testing.T) {
	runs, err := console.Read(strings.NewReader(strings.Repeat("long ", 100_000) + `
objc[7]: REPLACED: +[Mod.Cart at:put:]  by category A|B  (IMP was 0x10 (??), now 0x20 (/My App (2).app/My App (2)))
objc[7]: REPLACED: -[Cart total]    (IMP was 0x0 (/a), now 0x1 (/b))
objc[7]: REPLACED: -[Cart total]  by category Cut  (IMP was 0x10 (/a), now 0x20 (/cut sho
objc[7]: IMAGES: loading image for /P (1).bundle/P (bundle) (has class properties) (preoptimized)
objc[7]: LOAD: category 'Cart(A)' scheduled for +load
LOAD: +[Config reload]
objc[8]: Class Twin is implemented in both /Salt and Pepper/A and /B. One of the two will be used. Which one is undefined.
objc[7]: LOAD: +[Cart(A) load]`))
	require.NoError(t, err)
	assert.Equal(t, []*console.Run{{
		Replacements: []console.Replacement{
			{Side: objc.Meta, Class: "Mod.Cart", Category: "A|B", Selector: "at:put:", Was: console.IMP{Address: 0x10, Image: "??"}, Now: console.IMP{Address: 0x20, Image: "/My App (2).app/My App (2)"}},
			{Class: "Cart", Selector: "total", Was: console.IMP{Image: "/a"}, Now: console.IMP{Address: 1, Image: "/b"}},
		},
		Images: []string{"/P (1).bundle/P"}, Loads: []string{"+[Cart(A) load]"},
	}, {
		Duplicates: []console.Duplicate{{Class: "Twin", First: "/Salt and Pepper/A", Second: "/B"}},
	}}, runs)
}

func TestSystemPaths(t *testing.T) {
	for name, system := range map[string]bool{
		"/System/Library/PrivateFrameworks/UIKitCore.framework/UIKitCore":                                   true,
		"/Applications/Xcode.app/Contents/Developer/usr/lib/libMainThreadChecker.dylib":                     true,
		"/Volumes/iOS/iOS 17.simruntime/Contents/Resources/RuntimeRoot/System/Library/UIKit.axbundle/UIKit": true,
		"/Users/me/Library/Developer/CoreSimulator/Devices/1/data/Containers/Bundle/Shop.app/Shop":          false,
		"/System/Volumes/Data/Applications/Shop.app/Contents/MacOS/Shop":                                    false,
		"??": false,
	} {
		assert.Equal(t, system, console.IsSystem(name), name)
	}
}
