package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// hooking compiles NAME.o: a category on UIView whose +load runs some code, with a method that does what body says.
func hooking(name, selector, load, body string) string {
	return strings.NewReplacer("NAME", name, "HOOK", selector).Replace(`
		objc NAME <<'E'
		#import <UIKit/UIKit.h>
		#import <objc/runtime.h>
		#define M(name) class_getInstanceMethod(self, @selector(name))
		int puts(const char *);
		static void (*saved)(id, SEL);
		static void instead(id self, SEL _cmd) { puts("NAME"); }
		@implementation UIView (NAME)
		+ (void)load { ` + load + ` }
		- (void)HOOK { puts("NAME"); ` + body + ` }
		@end
		E
		`)
}

const exchange, callOn = "method_exchangeImplementations(M(layoutSubviews), M(HOOK));", "[self HOOK];"

// hooked checks the JSON's hooks, and that explain says some things of -[UIView layoutSubviews] in order.
func hooked(hooks string, explained ...string) func(*testing.T, string, report) {
	return func(t *testing.T, dir string, _ report) {
		var r struct {
			Processes []struct {
				Hooks []struct{ Class, Selector, With, By, When string }
			}
		}
		require.NoError(t, json.Unmarshal([]byte(run(t, dir, "scan", "--format", "json", "App.app").stdout), &r))
		found := []string{}
		for _, h := range r.Processes[0].Hooks {
			found = append(found, strings.Join(strings.Fields(fmt.Sprintln(h.When, h.Class, h.Selector, h.With, h.By)), " "))
		}
		assert.Equal(t, lines(hooks), found)
		inOrder(t, unwrap(run(t, dir, "explain", "-[UIView layoutSubviews]", "App.app").stdout), explained...)
	}
}

func TestHooksAfterLaunch(t *testing.T) {
	ads := hooking("Ads", "ads_layout", exchange, callOn)
	const conflict = "error swizzle-conflict -[UIView layoutSubviews]"
	play(t, []scenario{{
		name: "a +load that cannot be followed is named with its category, also in a stripped app",
		program: hooking("Ads", "ads_layout", "method_exchangeImplementations(M(layoutSubviews), class_getInstanceMethod(self, (SEL)(long)puts(\"x\")));", callOn) +
			"app App Ads.o; strip App.app/App",
		says: "could not be followed\n+[UIView(Ads) load] in App",
	}, {
		name:    "a framework's +load runs before the app's, so the app's hook comes first",
		program: ads + hooking("Own", "own_layout", "method_exchangeImplementations(M(HOOK), M(layoutSubviews));", callOn) + "framework F Ads.o; app App Own.o -framework F",
		says:    "2 hooks\n-[UIView layoutSubviews]: exchanged with -ads_layout at launch, by +[UIView(Ads) load]",
		also: hooked(`load UIView -layoutSubviews -ads_layout +[UIView(Ads) load]
			load UIView -layoutSubviews -own_layout +[UIView(Own) load]`,
			"runs -[UIView(Own) own_layout] in Own.o", "then -[UIView(Ads) ads_layout] in F (Ads.o)", "then the system's own -layoutSubviews", "A condition in the code may skip"),
	}, {
		name:     "one pod in two frameworks",
		program:  ads + "framework F1 Ads.o; framework F2 Ads.o; app App -framework F1 -framework F2; strip App.app/Frameworks/F1.framework/F1",
		findings: conflict + "\nnote collision -[UIView ads_layout] load-order: ?Ads@F1 Ads@F2", says: "undone\nlink it into one image only",
		also: hooked(strings.Repeat("load UIView -layoutSubviews -ads_layout +[UIView(Ads) load]\n", 2), "runs the system's own -layoutSubviews", "cancel each other"),
	}, {
		name:     "a hook that does not call the original",
		program:  ads + hooking("Own", "own_layout", exchange, "") + "app App Ads.o Own.o",
		findings: conflict, says: "bypassed: UIView(Ads)",
	}, {
		name:    "one that calls it through a pointer",
		program: ads + hooking("Own", "own_layout", "saved = (void *)method_getImplementation(M(layoutSubviews)); "+exchange, "saved(self, _cmd);") + "app App Ads.o Own.o",
	}, {
		name:     "a function that drops the old IMP",
		program:  ads + hooking("Own", "own_unused", "method_setImplementation(M(layoutSubviews), (IMP)instead);", "") + "app App Ads.o Own.o",
		findings: conflict,
		also: hooked("load UIView -layoutSubviews -ads_layout +[UIView(Ads) load]\nload UIView -layoutSubviews +[UIView(Own) load]",
			"runs a function or block installed by +[UIView(Own) load]", "does not call an original", "is never reached"),
	}, {
		name:    "a hook that is installed later",
		program: hooking("Own", "own_layout", "} + (void)own_start { "+exchange, callOn) + "app App Own.o",
		also:    hooked("later UIView -layoutSubviews -own_layout +[UIView own_start]", "The system's own method of UIView answers", "Once +[UIView own_start]"),
	}, {
		name:     "a finding says what its winner is exchanged with",
		program:  ads + "A.o: UIView(A) -(void)layoutSubviews\napp App Ads.o A.o",
		findings: "warning system-override -[UIView layoutSubviews]", says: "After launch this runs -[UIView(Ads) ads_layout] in Ads.o, then -[UIView(A) layoutSubviews] in A.o.",
	}})
}
