package e2e

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// numbered repeats a pattern for 10, 11, …, so that the results sort in that order.
func numbered(count int, pattern string) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, pattern, 10+i)
	}
	return out.String()
}

// oneGroup checks that the text report explains all the findings together, where it would otherwise say how to fix each.
func oneGroup(t *testing.T, dir string, _ report) {
	assert.Equal(t, 1, strings.Count(prose(t, dir, "App.app"), fixLabel))
}

const fixLabel = "Fix:"

// Each of these is a problem that someone reported in public, cut down to a program.
// The comments give the reports' addresses on github.com.
func TestCasesFromTheField(t *testing.T) {
	const imageViews = `
		A.o: UIImageView(A) -(void)setImageWithURL:
		B.o: UIImageView(B) -(void)setImageWithURL:
	`
	const hexColors = `
		a.o: UIColor(Mine) +(id)colorWithHex:
		x.o: UIColor(Theirs) +(id)colorWithHex:
		archive libAds.a x.o
		app App a.o -ObjC libAds.a -map App.map
		strip App.app/App
	`
	const private = `
		A.o: UIView(Slack) -(void)keyboardWillShow:
		app App A.o
	`
	const socket = `
		Socket.o: Socket -open; @xx_isSecure
		URL.o: NSString(Socket) -xx_isSecure
		archive libSocket.a Socket.o URL.o
		app App -u '_OBJC_CLASS_$_Socket' libSocket.a
	`
	const strings12 = `
		S1.o: NSString(S1) -xx_go
		S2.o: NSString(S2) -xx_go
	`
	play(t, []scenario{{ // SDWebImage/SDWebImage/issues/350
		name: "the later category wins", program: imageViews + "app App A.o B.o",
		findings: "warning collision -[UIImageView setImageWithURL:] certain: B A",
	}, {
		name: "reversing the link order reverses the winner", program: imageViews + "app App B.o A.o",
		findings: "warning collision -[UIImageView setImageWithURL:] certain: A B",
	}, { // CleverTap/clevertap-ios-sdk/issues/55
		name: "a renamed copy is one group",
		program: "A.o: UIView(Original)" + numbered(12, " -sd_load%d") + "\nB.o: UIView(Copy)" + numbered(12, " -sd_load%d") + `
			app App A.o B.o`,
		findings: numbered(12, "warning collision -[UIView sd_load%d] certain: Copy Original\n"), also: oneGroup,
	}, { // mRs-/HexColors/issues/27
		name: "a link map traces a stripped winner", program: hexColors, args: "App.app App.map",
		findings: "warning collision +[UIColor colorWithHex:] certain: Theirs Mine", also: objects("Theirs libAds.a(x.o)", "Mine a.o"),
	}, {
		name: "without it no owner is guessed", program: hexColors,
		findings: "warning collision +[UIColor colorWithHex:] certain: ?Mine ?Mine", also: objects("?Mine", "?Mine"),
		says: "dSYM\nlink map",
	}, { // mRs-/HexColors/pull/25
		name: "the first-linked framework wins",
		program: `A.o: UIColor(A) +(id)colorWithHex:
			B.o: UIColor(B) +(id)colorWithHex:
			framework F1 A.o; framework F2 B.o; app App -framework F1 -framework F2`,
		findings: "warning collision +[UIColor colorWithHex:] load-order: A@F1 B@F2",
		says:     "F1\nF2",
	}, { // youknowone/FoundationExtension/issues/6
		name: "a subclass's category hides one of another type",
		program: `A.o: NSArray(A) -(id)xx_map:; NSMutableArray(B) -(void)xx_map:
			app App A.o`,
		findings: "error inherited-shadow -[NSMutableArray xx_map:]", says: "returns void\nreturns id",
	}, { // urbanairship/ios-library/issues/269
		name: "equal types are not harmless",
		program: `A.o: NSString(A) -(id)urlEncoded; NSString(B) -(id)urlEncoded
			app App A.o`,
		findings: "warning collision -[NSString urlEncoded] certain: B A",
	}, { // banchichen/TZImagePickerController/issues/15
		name: "different types are an error",
		program: `A.o: UIView(Layout) -(double)left
			B.o: UIView(Chain) -(id)left
			app App A.o B.o`,
		findings: "error collision -[UIView left] certain: Chain Layout", says: "returns double\nreturns id",
	}, { // Wootric/WootricSDK-iOS/pull/26
		name: "the app's Swift extension beats the SDK",
		program: `swift A <<'E'
			methods _list, pinEdges, _$sSo6UIViewC4ShopE8pinEdgess5Int32VyFTo
			category Shop, UIView, _list
			E
			B.o: UIView(Constraints) -pinEdges
			framework SDK B.o; app App A.o -framework SDK`,
		findings: "warning collision -[UIView pinEdges] load-order: Shop@App Constraints@SDK",
	}, { // SnapKit/Masonry/issues/586
		name: "one category linked three times",
		program: `A.o: UIView(Additions) -mas_left=1 -mas_top=2
			cp A.o B.o; cp A.o C.o; app App A.o B.o C.o`,
		findings: `note collision -[UIView mas_left] certain: Additions Additions Additions
			note collision -[UIView mas_top] certain: Additions Additions Additions`,
		says: "linked 3 times", also: oneGroup,
	}, { // slackhq/SlackTextViewController/pull/18, dbukowski/DBDebugToolkit/pull/29, Cocoanetics/DTCoreText/issues/1289
		name: "an unprefixed method may meet a private one", program: private,
		findings: "note unprefixed -[UIView keyboardWillShow:]", says: "private",
	}, {
		name: "and collides once the system's binary is added",
		program: private + `UIKit.o: UIView -(void)keyboardWillShow:
			link UIKit -dylib -install_name /System/Library/Frameworks/UIKit.framework/UIKit UIKit.o`,
		args: "App.app UIKit", findings: "warning collision -[UIView keyboardWillShow:] certain: Slack@App class@UIKit",
	}, { // NSHipster/articles/issues/351
		name: "+initialize collides and +load does not",
		program: `A.o: Cart +(void)initialize +(void)load; Cart(A) +(void)initialize +(void)load
			app App A.o`,
		findings: "warning collision +[Cart initialize] certain: A class", loads: "+[Cart load]\n+[Cart(A) load]",
	}, { // Tencent/QMUI_iOS/issues/1039
		name: "two categories with +load",
		program: `A.o: UIView(A) +(void)load
			B.o: UIView(B) +(void)load
			app App A.o B.o`,
		loads: "+[UIView(A) load]\n+[UIView(B) load]",
	}, { // AudioKit/AudioKit/issues/1803
		name: "thirty classes in two images",
		program: "Kit.o: " + numbered(30, "Node%d -run; ") + `@run
			A.o: Node10(InApp) -run -xx_extra
			F.o: Node10(InKit) -xx_extra
			framework F Kit.o F.o` + unmerged + "; app App Kit.o A.o -framework F" + unmerged,
		findings: "warning collision -[Node10 run] certain: InApp class\n" +
			numbered(30, "warning duplicate-class Node%d\n"),
		also: func(t *testing.T, _ string, r report) {
			copies := r.only(t).find(t, "duplicate-class", "Node11").Definitions
			assert.Equal(t, []string{"F", "App"}, []string{path.Base(copies[0].Image), path.Base(copies[1].Image)})
		},
	}, {
		name: "thirty classes are one group",
		program: "Kit.o: " + numbered(30, "Node%d -run; ") + `@run
			framework F Kit.o; app App Kit.o -framework F`,
		findings: numbered(30, "warning duplicate-class Node%d\n"), also: oneGroup,
	}, { // facebookincubator/SocketRocket/issues/433, getsentry/sentry-cocoa/pull/6125
		name: "a selector that nothing implements", program: socket, findings: "warning unimplemented xx_isSecure",
		also: func(t *testing.T, dir string, _ report) {
			assert.Contains(t, explain(t, dir, "xx_isSecure", "App.app"), "referenced, but implemented nowhere in these files")
		},
	}, {
		name: "the archive shows the dropped category", program: socket, args: "App.app libSocket.a",
		findings: "warning dropped-category -[NSString xx_isSecure]", says: "libSocket.a(URL.o)\n-force_load libSocket.a", layout: "App arm64: App",
	}, { // lionheart/openradar-mirror/issues/19310
		name:    "an embedded framework that nothing links",
		program: twoCategories + "framework F B.o; app App A.o",
		findings: `warning collision -[UIView xx_go] depends: A@App B@F
			note not-loaded F`,
		layout: "App arm64: App (F)", says: "dlopen",
	}, { // SDWebImage/SDWebImage/pull/2833
		name: "two categories with one name",
		program: `A.o: UIView(WebCache) -sd_one
			B.o: UIView(WebCache) -sd_two
			app App A.o B.o`,
	}, { // llvm/llvm-project/issues/54912
		name: "a class and two categories in one file",
		program: `A.o: Cart -total; Cart(A) -total; Cart(B) -total
			LD=lld app App A.o`,
		findings: "warning collision -[Cart total] certain: B A class",
	}, { // blacktop/ipsw/issues/445
		name: "NSObject is named under each kind of fixup",
		program: `for slice in "arm64 ios 12.0" "arm64 ios 14.0" "arm64 ios 16.0" "arm64e ios 12.0" "arm64e ios 14.0" "arm64e ios 16.0" "arm64_32 watchos 9.0"; do
			target $slice
			A.o: NSObject(A) -xx_go; NSObject(B) -xx_go
			exe apps/$ARCH-$MINOS A.o
			done`,
		args: "apps", findings: strings.Repeat("warning collision -[NSObject xx_go] certain: B A\n", 7),
	}, {
		name:    "lld merges in forward order",
		program: sample + "LD=lld app App base.o V1.o V2.o -objc_category_merging",
		findings: `warning collision +[TestObject whoami] certain: V1 V2 class
			warning collision -[TestObject whoami] certain: V1 V2 class`,
	}, {
		name: "ld64 merges around a category with +load",
		program: `S1.o: NSString(S1) -xx_go
			S2.o: NSString(S2) -xx_go +(void)load
			S3.o: NSString(S3) -xx_go
			app App S1.o S2.o S3.o`,
		findings: "warning collision -[NSString xx_go] certain: S2 S3 S1",
	}, {
		name: "a merged list keeps the loser's name", program: strings12 + "app App S1.o S2.o; strip App.app/App",
		findings: "warning collision -[NSString xx_go] certain: ?S1 ?S1",
	}})
}
