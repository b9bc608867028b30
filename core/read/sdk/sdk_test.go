package sdk_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/objc"
	"catscan/core/read/sdk"
)

func TestSuperclasses(t *testing.T) {
	var chain []string
	for name := "UIButton"; name != ""; {
		class, found := sdk.IOS.Lookup(name)
		require.True(t, found, name)
		chain, name = append(chain, name), class.Super()
	}
	assert.Equal(t, []string{"UIButton", "UIControl", "UIView", "UIResponder", "NSObject"}, chain)
}

func TestLookup(t *testing.T) {
	for _, name := range []string{"UIEvent", "NSProxy", "NSMutableDictionary", "ABNewPersonViewController", "WKWebsiteDataStore"} {
		_, found := sdk.IOS.Lookup(name)
		assert.True(t, found, name)
	}
	for _, name := range []string{"", "_UIEvent", "UIVie", "UIView ", "TNSLabel", "NSCCrypto", "NativeScriptUtils", "UITableViewDelegate", "zzz"} {
		_, found := sdk.IOS.Lookup(name)
		assert.False(t, found, name)
	}
}

// The answers are those of Apple's documentation.
func TestDeclares(t *testing.T) {
	for method, want := range map[string]bool{
		"-[UIView addSubview:]":                                true,
		"-[UIView addSubview]":                                 false,
		"+[UIView addSubview:]":                                false,
		"-[UIImageView addSubview:]":                           false,
		"-[UIView hitTest:withEvent:]":                         true,
		"-[UIView hitTestWithEvent:]":                          false,
		"-[UIEvent allTouches]":                                true,
		"+[NSString stringWithFormat:]":                        true,
		"+[UIView animateWithDuration:animations:completion:]": true,
		"-[NSDictionary enumerateKeysAndObjectsUsingBlock:]":   true,
		"-[NSString writeToFile:atomically:encoding:error:]":   true,

		// Properties.
		"-[UIView setFrame:]":       true,
		"-[UIView setCenter:]":      true,
		"-[UIView isHidden]":        true,
		"-[UIView isClipsToBounds]": false,
		"-[UIView setSuperview:]":   false,
		"+[UIColor redColor]":       true,

		// Apple's own categories, from other frameworks too.
		"-[NSString sizeWithAttributes:]":           true,
		"+[NSIndexPath indexPathForRow:inSection:]": true,
		"-[NSObject setValue:forUndefinedKey:]":     true,

		// NSObject's protocol and lifecycle.
		"-[NSObject description]":    true,
		"-[NSObject isEqual:]":       true,
		"-[NSObject dealloc]":        true,
		"+[NSObject allocWithZone:]": true,

		// Copies from a superclass or a protocol.
		"-[UIView description]":             false,
		"-[UIImageView isEqual:]":           false,
		"+[UIView alloc]":                   false,
		"+[NSMutableArray arrayWithArray:]": false,
		"-[UIResponder paste:]":             false,

		// Delegate methods and informal protocols.
		"-[UITableViewController tableView:numberOfRowsInSection:]": false,
		"-[NSObject fileManager:willProcessPath:]":                  false,
		"-[NSObject accessibilityActivate]":                         false,

		// NativeScript's categories.
		"-[UIView passThroughParent]":                         false,
		"+[NSString atob:]":                                   false,
		"-[NSData writeToFile:atomically:completion:]":        false,
		"-[UIView nativeScriptSetFormattedTextStroke:color:]": false,
	} {
		name, selector, _ := strings.Cut(method[2:len(method)-1], " ")
		class, found := sdk.IOS.Lookup(name)
		require.True(t, found, name)
		assert.Equal(t, want, class.Declares(objc.Side(strings.Index("-+", method[:1])), selector), method)
	}
}

func TestDeclared(t *testing.T) {
	for _, selector := range []string{"addSubview:", "tableView:numberOfRowsInSection:", "fileManager:willProcessPath:", "applicationDidBecomeActive:", "supportsSecureCoding", "copyWithZone:"} {
		assert.True(t, sdk.IOS.Declared(selector), selector)
	}
	for _, selector := range []string{"", ":", "sd_setImageWithURL:", "passThroughParent", "presentNativeScriptApp:", strings.Repeat("long:", 100)} {
		assert.False(t, sdk.IOS.Declared(selector), selector)
	}
	for i := range 100_000 {
		require.False(t, sdk.IOS.Declared(fmt.Sprintf("viewDidLoad%d", i)))
	}
}

func TestUnknownClassDeclaresNothing(t *testing.T) {
	class, _ := sdk.IOS.Lookup("Unknown")
	assert.False(t, class.Declares(objc.Instance, "applicationDidBecomeActive:"))
}

func BenchmarkDeclares(b *testing.B) {
	class, _ := sdk.IOS.Lookup("UIView")
	for b.Loop() {
		class.Declares(objc.Instance, "sd_setImageWithURL:placeholderImage:")
	}
}

// The answers are those of Apple's documentation.
func TestMacOS(t *testing.T) {
	for method, want := range map[string]bool{
		"-[NSView isFlipped]":                             true,
		"-[NSView flipped]":                               false,
		"-[NSView setHidden:]":                            true,
		"-[NSView setSubviews:]":                          true,
		"-[NSView addSubview:positioned:relativeTo:]":     true,
		"+[NSButton buttonWithTitle:target:action:]":      true,
		"+[NSString stringWithFormat:]":                   true,
		"-[NSObject className]":                           true,
		"-[NSObject isEqual:]":                            true,
		"-[NSButton isFlipped]":                           false,
		"-[NSButton isEqual:]":                            false,
		"-[NSView draggingEntered:]":                      false,
		"-[NSObject validateMenuItem:]":                   false,
		"-[NSObject imageUID]":                            false,
		"+[NSValue valueWithUIEdgeInsets:]":               false,
		"-[NSString boundingRectWithSize:options:other:]": false,
	} {
		name, selector, _ := strings.Cut(method[2:len(method)-1], " ")
		class, found := sdk.MacOS.Lookup(name)
		require.True(t, found, name)
		assert.Equal(t, want, class.Declares(objc.Side(strings.Index("-+", method[:1])), selector), method)
	}
	for _, name := range []string{"UIView", "NSCopying", "CGRect", "NativeObject"} {
		_, found := sdk.MacOS.Lookup(name)
		assert.False(t, found, name)
	}
	assert.True(t, sdk.MacOS.Declared("applicationShouldTerminate:"))
	assert.False(t, sdk.IOS.Declared("applicationShouldTerminate:"))
	for index, framework := range []string{sdk.IOS: "UIKit", sdk.MacOS: "AppKit"} {
		class, _ := sdk.Index(index).Lookup("NSTextStorage")
		assert.Equal(t, framework, class.Framework())
	}
}
