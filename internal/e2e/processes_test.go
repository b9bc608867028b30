package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

const cartAndCategory = `Cart.o: Cart -total
	A.o: Cart(A) -total
`

func exitsClean(args ...string) func(*testing.T, string, report) {
	return func(t *testing.T, dir string, _ report) {
		out := run(t, dir, append([]string{"scan"}, args...)...)
		assert.Zero(t, out.status, out.stdout)
	}
}

func TestNestedBuildThatIsNeverLoaded(t *testing.T) {
	const nested = twoCategories + `framework C A.o; FRAMEWORKS=$FRAMEWORKS/Kit.framework/Frameworks framework C B.o
		framework Kit -rpath @loader_path/Frameworks $FRAMEWORKS/Kit.framework/Frameworks/C.framework/C
	`
	play(t, []scenario{{
		name: "whichever the app links first", program: nested + "app App -framework Kit -framework C",
		layout: "App arm64: App Kit C", says: "Kit.framework/Frameworks/C.framework/C: never loaded",
	}, {
		name: "among images that are only opened", program: nested + "app App",
		layout: "App arm64: App (Kit) (C)", findings: "note not-loaded C",
	}})
}

func TestTestBundles(t *testing.T) {
	const hosted = "link App.app/PlugIns/T.xctest/T -bundle -bundle_loader App.app/App -rpath @loader_path/Frameworks "
	play(t, []scenario{{
		name: "a category of the tests wins there, and only there", program: cartAndCategory + "app App Cart.o; " + hosted + "A.o",
		findings: "note collision -[Cart total] certain: A@T class@App", layout: "App arm64: App\nT.xctest arm64: T App",
		says: "These tests run inside App", also: exitsClean("App.app"),
	}, {
		name: "the app's own findings are not repeated, and the tests' frameworks are no part of it",
		program: twoCategories + `Cart.o: Cart -total
			C.o: UIColor(C) -(void)xx_hex
			D.o: UIColor(D) -(double)xx_hex
			framework Mock Cart.o; framework XCTestCore C.o; dylib $FRAMEWORKS/libXCTestBundleInject.dylib -framework XCTestCore
			app App A.o B.o Cart.o D.o; ` + hosted + "-framework Mock",
		findings: "warning collision -[UIView xx_go] certain: B A\nnote collision -[UIColor xx_hex] depends: D@App C@XCTestCore\nnote duplicate-class Cart",
		layout:   "App arm64: App\nT.xctest arm64: T Mock App (libXCTestBundleInject.dylib) (XCTestCore)",
	}, {
		name: "two bundles never meet", program: twoCategories + "app App; " + hosted + "A.o; link App.app/PlugIns/U.xctest/U -bundle B.o",
		layout: "App arm64: App\nT.xctest arm64: T App\nU.xctest arm64: U App",
	}, {
		name: "Xcode's runner of UI tests is no app", args: "T-Runner.app",
		program: twoCategories + `FRAMEWORKS=T-Runner.app/Frameworks; framework XCTestCore A.o; framework XCTest B.o -framework XCTestCore
			C.o: UIView(C) -xx_go
			app T-Runner -framework XCTest; link T-Runner.app/PlugIns/T.xctest/T -bundle C.o`,
		findings: "note collision -[UIView xx_go] load-order: C@T B@XCTest A@XCTestCore",
	}, {
		name: "beside its host", program: cartAndCategory + "app App Cart.o; " + hosted + "A.o; mv App.app/PlugIns/T.xctest .",
		args: "App.app T.xctest", findings: "note collision -[Cart total] certain: A@T class@App",
	}, {
		name: "beside an app that does not host it", program: twoCategories + "app App; link T.xctest/T -bundle A.o B.o",
		args: "App.app T.xctest", findings: "note collision -[UIView xx_go] certain: B A", layout: "App arm64: App\nT.xctest arm64: T",
	}, {
		name: "given alone, it is what is checked", program: twoCategories + "link T.xctest/T -bundle A.o B.o",
		args: "T.xctest", findings: "warning collision -[UIView xx_go] certain: B A",
	}})
}

func TestPlugInBesideItsHost(t *testing.T) {
	const found = "warning collision -[Cart total] depends: class@Host A@Plug\nnote not-loaded Plug"
	play(t, []scenario{{
		name: "bound to the executable", program: cartAndCategory + "exe Host Cart.o; exe Other; link Plug -bundle -bundle_loader Host A.o",
		args: "Other Host Plug", findings: found, layout: "Other arm64: Other\nHost arm64: Host (Plug)",
	}, {
		name: "through the flat namespace", program: cartAndCategory + "exe Host Cart.o; dylib Plug A.o -undefined dynamic_lookup",
		args: "Plug Host", findings: found,
	}, {
		name: "bound to a framework that only the host has", args: "App.app Plug",
		program:  twoCategories + "Cart.o: Cart\nframework Kit Cart.o; app App A.o -framework Kit; link Plug -bundle B.o -framework Kit",
		findings: "warning collision -[UIView xx_go] depends: A@App B@Plug\nnote not-loaded Plug", layout: "App arm64: App Kit (Plug)",
	}, {
		name: "by a function alone",
		program: twoCategories + `objc Api <<<'void host_log(void) {}'; objc Use <<<'void host_log(void); void start(void) { host_log(); }'
			exe Host A.o Api.o; LD=lld link Plug -bundle -bundle_loader Host B.o Use.o; strip Plug`,
		args: "Host Plug", findings: "warning collision -[UIView xx_go] depends: A@Host ?B@Plug\nnote not-loaded Plug",
	}})
}

func TestLibraryThatTheAppDoesNotLink(t *testing.T) {
	play(t, []scenario{{
		name: "a static library, although the app exports nothing", program: cartAndCategory + "archive libAds.a A.o; app App Cart.o -no_exported_symbols",
		args: "App.app libAds.a", findings: "note collision -[Cart total] depends: A@libAds.a class@App",
		says: "App does not link these, as far as the files show: libAds.a",
		also: func(t *testing.T, dir string, r report) {
			exitsClean("App.app", "libAds.a")(t, dir, r)
			assert.Equal(t, "App + (libraries)", r.Processes[2].Name)
			assert.Contains(t, r.Processes[2].Findings[0].DependsOn, "comes to link libAds.a")
		},
	}, {
		name: "a framework", program: twoCategories + "FRAMEWORKS=SDK framework Ads B.o; app App A.o",
		args: "App.app SDK", findings: "note collision -[UIView xx_go] depends: A@App B@Ads",
	}, {
		name: "one that would not collide adds no process", program: twoCategories + "archive libAds.a B.o; app App",
		args: "App.app libAds.a", layout: "App arm64: App\n(libraries) arm64: libAds.a", says: "App does not link",
	}, {
		name: "another build of a framework that it links", program: twoCategories + "FRAMEWORKS=SDK framework Ads B.o; framework Ads A.o; app App -framework Ads",
		args: "App.app SDK", layout: "App arm64: App Ads\n(libraries) arm64: Ads",
	}})
}

func TestExplainLeavesOutWhatAnAddedProcessRepeats(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `Cart.o: Cart -total -count
		A.o: Cart(A) -total
		app App Cart.o; link App.app/PlugIns/T.xctest/T -bundle -bundle_loader App.app/App A.o`)
	assert.Contains(t, run(t, dir, "explain", "-[Cart total]", "App.app").stdout, "T.xctest (")
	assert.NotContains(t, run(t, dir, "explain", "-[Cart count]", "App.app").stdout, "T.xctest (")
}

func TestFolderOfSDKs(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+`FRAMEWORKS=SDKs/ios framework Kit A.o; FRAMEWORKS=. framework Pay
		target arm64 macos 13.0; exe SDKs/ios/Kit.framework/upload; app Notifier -headerpad 0x1000; mv Notifier.app SDKs; exe SDKs/bin/sign -headerpad 0x2000
		for i in 1 2 3 4 5 6; do dylib SDKs/mac/lib$i.dylib; done; mv SDKs/Notifier.app .`)
	assert.Equal(t, []string{"(libraries) arm64: Kit", "sign arm64: sign", "upload arm64: upload"}, scan(t, dir, "SDKs").layout())
	assert.Equal(t, "(libraries)", scan(t, dir, "Notifier.app SDKs/ios").Processes[0].Name)

	assert.Equal(t, "(libraries) arm64: Kit Pay", scan(t, dir, "Notifier.app SDKs/ios Pay.framework SDKs/mac/lib1.dylib").layout()[0])

	short := run(t, dir, "scan", "SDKs").stdout
	inOrder(t, short, "Skipped:", "6 files", "--notes")
	assert.NotContains(t, short, "lib1.dylib")
	assert.Equal(t, 6, strings.Count(run(t, dir, "scan", "--notes", "SDKs").stdout, "built for macos"))
}

func TestLinkedCodeThatIsAbsent(t *testing.T) {
	t.Parallel()
	const stub = twoCategories + `dylib App.debug.dylib A.o; link App.app/__preview.dylib -dylib -install_name @rpath/App.debug.dylib
	`
	const linked = twoCategories + "framework F A.o; app App -framework F; F=$FRAMEWORKS/F.framework; "
	const debugDylib, binary = "App.app/App.debug.dylib", "App.app/Frameworks/F.framework/F"
	for name, row := range map[string]struct{ program, args, unread string }{
		"a linked debug dylib":      {stub + "app App App.debug.dylib -rpath @executable_path", "App.app", debugDylib},
		"one that the stub opens":   {stub + "app App", "App.app", debugDylib},
		"one that a section names":  {"echo x >name; app App -sectcreate __TEXT __debug_dylib name", "App.app", debugDylib},
		"another app's":             {stub + "app App App.debug.dylib; mkdir B.app; exe B.app/B; mv App.debug.dylib B.app", "App.app B.app", debugDylib},
		"a framework's binary":      {linked + "rm $F/F", "App.app", binary},
		"an empty folder":           {linked + "rm $F/*", "App.app", binary},
		"a link that leads nowhere": {linked + "ln -sf /nowhere $F/F", "App.app", binary},
		"in an archive":             {linked + "rm $F/*; ipa App.ipa App.app", "App.ipa", binary},
		"with a build elsewhere":    {linked + "cp -r $F .; rm $F/F", "App.app F.framework", binary},
		"between libraries":         {twoCategories + "FRAMEWORKS=SDK; framework F A.o; framework G -framework F; rm SDK/F.framework/*", "SDK", "F.framework/F"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, row.program)
			r := scan(t, dir, row.args)
			require.Len(t, r.Unread, 1)
			assert.Equal(t, row.unread, r.Unread[0].Path)
			assert.Equal(t, 2, run(t, dir, append([]string{"scan"}, strings.Fields(row.args)...)...).status)
		})
	}
}

func TestTwoLinksToOneFramework(t *testing.T) {
	play(t, []scenario{{
		name: "outside the app",
		program: twoCategories + `framework F A.o; app App -framework F; appex Share -framework F -rpath @executable_path; mv $FRAMEWORKS/F.framework .
			ln -s ../../F.framework $FRAMEWORKS; ln -s ../../../F.framework App.app/PlugIns/Share.appex`,
		layout: "App arm64: App F\nShare arm64: Share F",
	}})
}

func TestCopiesOfALibraryInSeveralProjects(t *testing.T) {
	const projects = twoCategories + `C.o: UIView(C) -xx_go
		project() { mkdir -p sdk/$1/{P.xcodeproj,lib}; echo "productType = \"com.apple.product-type.$2\";" >sdk/$1/P.xcodeproj/project.pbxproj; }
		copies() { project One $1; project Two $1; archive sdk/One/lib/libMock.a A.o; archive sdk/Two/lib/libMock.a B.o; }
		`
	const apart = "(libraries) arm64: libMock.a\n(libraries 2) arm64: libMock.a"
	play(t, []scenario{{
		name: "those of two apps never meet", program: projects + "copies application", args: "sdk", layout: apart,
		says: "checked together here: One/lib/libMock.a\nchecked together here: Two/lib/libMock.a",
	}, {
		name: "in an archive", program: projects + "copies application; tar cjf sdk.tbz sdk", args: "sdk.tbz", layout: apart,
	}, {
		name: "each still meets the rest of its project", program: projects + "copies application; archive sdk/Two/libOther.a C.o",
		args: "sdk", findings: "warning collision -[UIView xx_go] depends: C@libOther.a B@libMock.a",
	}, {
		name: "each meets the libraries of no project", args: "sdk",
		program: projects + `project ios application; project deps/Example application
			archive sdk/ios/libMock.a A.o; archive sdk/deps/Example/libMock.a B.o; archive sdk/deps/libOther.a C.o`,
		findings: "warning collision -[UIView xx_go] depends: A@libMock.a C@libOther.a\nwarning collision -[UIView xx_go] depends: C@libOther.a B@libMock.a",
	}, {
		name: "and those of a project around it", args: "sdk",
		program:  projects + "copies application; project . application; archive sdk/libOther.a C.o",
		findings: "warning collision -[UIView xx_go] depends: C@libOther.a A@libMock.a\nwarning collision -[UIView xx_go] depends: C@libOther.a B@libMock.a",
	}, {
		name: "but not another copy of its own", args: "sdk",
		program:  projects + "copies application; archive sdk/libMock.a C.o",
		findings: "warning collision -[UIView xx_go] depends: C@libMock.a A@libMock.a",
	}, {
		name: "what the libraries of no project do among themselves is listed once", args: "sdk",
		program: projects + `D.o: UIColor(D) -xx_hex
			E.o: UIColor(E) -xx_hex
			copies application; archive sdk/libD.a D.o; archive sdk/libE.a E.o`,
		findings: "warning collision -[UIColor xx_hex] depends: E@libE.a D@libD.a",
	}, {
		name: "a dylib that both have meets each", args: "sdk",
		program:  projects + "copies application; dylib sdk/One/libC.dylib C.o; cp sdk/One/libC.dylib sdk/Two",
		findings: "warning collision -[UIView xx_go] depends: A@libMock.a C@libC.dylib\nwarning collision -[UIView xx_go] depends: B@libMock.a C@libC.dylib",
	}, {
		name: "a library of no project brings no other app's along", args: "sdk",
		program:  projects + "copies application; dylib sdk/One/libC.dylib C.o; dylib sdk/libUser.dylib sdk/One/libC.dylib",
		findings: "warning collision -[UIView xx_go] depends: A@libMock.a C@libC.dylib",
	}, {
		name: "one app may link those of two libraries' projects", program: projects + "copies library.static",
		args: "sdk", findings: "warning collision -[UIView xx_go] depends: B@libMock.a A@libMock.a",
	}})
}

func TestTheFixInTestsLeavesTheAppAlone(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+`Cart.o: Cart -total
		Mock.o: Cart(Mock) -total
		app App Cart.o; link App.app/PlugIns/T.xctest/T -bundle -bundle_loader App.app/App Mock.o A.o B.o`)
	findings := scan(t, dir, "App.app").Processes[1].Findings
	require.Len(t, findings, 2)
	assert.Regexp(t, `^The app needs no change\. .*Mock\.m.* rename it there\.$`, findings[0].Fix)
	assert.NotContains(t, findings[0].Fix, "Cart.m")
	assert.Contains(t, findings[1].Fix, "Rename yours", "the tests are the user's own code")
}

// An older dsymutil wrote no platform, so only the UUID shows that a dSYM is the simulator's.
func TestTheDSYMOfASkippedBuildIsSkipped(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `A.o: UIView(A) -xx_go
		FRAMEWORKS=SDK/ios framework Kit A.o
		target arm64 ios-simulator 16.0
		B.o: UIView(B) -xx_go
		FRAMEWORKS=SDK/simulator framework Kit B.o; dsym SDK/simulator/Kit.framework/Kit SDK/simulator/Kit.dSYM`)
	const dwarf, lcBuildVersion, lcNote = "SDK/simulator/Kit.dSYM/Contents/Resources/DWARF/Kit", 0x32, 0x31
	p := newPatch(t, read(t, dir, dwarf))
	require.NotZero(t, p.command(lcBuildVersion))
	p.put32(p.command(lcBuildVersion), lcNote)
	require.NoError(t, os.WriteFile(filepath.Join(dir, dwarf), p.data, 0o600))
	assert.Empty(t, scan(t, dir, "SDK").Unread)
	assert.Contains(t, prose(t, dir, "SDK"), "DWARF/Kit: describes a build that was not checked")

	fixture.Run(t, dir, "rm -r SDK/simulator/Kit.framework")
	assert.Len(t, scan(t, dir, "SDK").Unread, 1, "without its build, it may be a stale one of the device's")
}
