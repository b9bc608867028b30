package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

func TestLibraryWithOneBuildAmongSeveral(t *testing.T) {
	// Only the Release build of libKit has the method that libAds has.
	const kit = twoCategories + `Other.o: UIView(Other) -xx_other
		mkdir -p in/{Debug,Release,vendor}; archive in/Debug/libKit.a Other.o; archive in/Release/libKit.a A.o
		`
	const found = "warning collision -[UIView xx_go] depends: B@libAds.a A@libKit.a"
	play(t, []scenario{{
		name: "it meets each build", program: kit + "archive in/vendor/libAds.a B.o", args: "in", findings: found,
		layout: "(libraries) arm64: libKit.a libAds.a\n(libraries 2) arm64: libKit.a libAds.a",
	}, {
		name: "what such libraries do among themselves is listed once", args: "in",
		program: kit + `C.o: UIColor(C) -xx_hex -plain
			D.o: UIColor(D) -xx_hex
			archive in/vendor/libC.a C.o; archive in/vendor/libD.a D.o`,
		findings: "warning collision -[UIColor xx_hex] depends: D@libD.a C@libC.a\nnote unprefixed -[UIColor plain]",
	}, {
		name: "and so is what they would do to an app", args: "in App.app",
		program:  kit + cartAndCategory + "archive in/vendor/libAds.a A.o; app App Cart.o",
		findings: "note collision -[Cart total] depends: A@libAds.a class@App",
	}, {
		name: "one that only Debug builds stays with Debug", program: kit + "archive in/Debug/libAds.a B.o", args: "in",
	}, {
		name: "one that only Release builds goes with Release", program: kit + "archive in/Release/libZ.a B.o", args: "in",
		findings: "warning collision -[UIView xx_go] depends: B@libZ.a A@libKit.a", layout: "(libraries) arm64: libKit.a\n(libraries 2) arm64: libKit.a libZ.a",
	}, {
		name: "one that is the same in both", program: kit + "archive in/Debug/libZ.a B.o; cp in/Debug/libZ.a in/Release", args: "in",
		findings: "warning collision -[UIView xx_go] depends: A@libKit.a B@libZ.a",
	}, {
		name: "an object that went into one build", program: kit + "cp A.o Other.o in/vendor; archive in/Debug/libKit.a Other.o B.o", args: "in",
	}, {
		name: "one that links a build by its name brings it to no other", args: "in",
		program: twoCategories + "dylib in/libKit-debug.dylib A.o; dylib in/libKit-release.dylib B.o; " +
			"dylib in/libUser.dylib in/libKit-debug.dylib; dylib in/libTop.dylib in/libUser.dylib; dylib in/libShip.dylib in/libKit-release.dylib",
		also: func(t *testing.T, _ string, r report) {
			assert.Contains(t, r.layout(), "(libraries 2) arm64: libKit-release.dylib libShip.dylib")
		},
	}, {
		name: "a build outside any configuration's folder", args: "bin",
		program: twoCategories + "mkdir -p bin/Debug; archive bin/libKit.a A.o; archive bin/Debug/libKit.a B.o",
		layout:  "(libraries) arm64: libKit.a\n(libraries 2) arm64: libKit.a",
	}, {
		name: "the folder around them all is no configuration", args: "Production", findings: found,
		program: kit + "archive in/vendor/libAds.a B.o; mv in/Debug/libKit.a in; mv in Production",
	}, {
		name: "nor is one around all the builds of a library", args: "Production libC.a",
		program: kit + `C.o: UIColor(C) -xx_hex
			archive libC.a C.o; mkdir -p Production/vendor; mv in/Release Production; mv in/Debug/libKit.a Production
			archive Production/vendor/libZ.a B.o`,
		findings: "warning collision -[UIView xx_go] depends: B@libZ.a A@libKit.a",
	}, {
		name: "nor is the usual home of projects", args: "Development libC.a",
		program: kit + `C.o: UIColor(C) -xx_hex
			archive libC.a C.o; mkdir -p Development/vendor; mv in/Release Development; mv in/Debug/libKit.a Development
			archive Development/vendor/libZ.a B.o`,
		findings: "warning collision -[UIView xx_go] depends: B@libZ.a A@libKit.a",
	}})
}

func TestSpellingsOfConfigurations(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+"archive A.a A.o; archive B.a B.o")
	for folders, processes := range map[string]int{
		"Debug Beta": 2, "ios ios-release": 2, "cmake-build-debug cmake-build-relwithdebinfo": 2, "Development Distribution": 2,
		"ios_arm64-fastbuild/bin ios_arm64-opt/bin": 2, "v1 v2": 1, "DebugKit Other": 1, "Debug/a Beta/b": 1, "Staging/Debug Staging/Beta": 2,
	} {
		fixture.Run(t, dir, "set -- "+folders+"; rm -rf in; mkdir -p in/$1 in/$2; cp A.a in/$1/libKit.a; cp B.a in/$2/libKit.a")
		assert.Len(t, scan(t, dir, "in").Processes, processes, folders)
	}
}

func TestBaselineFollowsLibrariesToAnotherNumber(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+`Other.o: UIView(Other) -xx_other
		mkdir -p in/Release; archive in/Release/libKit.a A.o; archive in/Release/libZ.a B.o
		cp -r in both; mkdir both/Debug; archive both/Debug/libKit.a Other.o`)
	run(t, dir, "scan", "in", "--write-baseline", "accepted.json")
	require.Contains(t, scan(t, dir, "both").layout(), "(libraries 2) arm64: libKit.a libZ.a")
	out := run(t, dir, "scan", "both", "--baseline", "accepted.json")
	assert.Zero(t, out.status, out.stdout)
	assert.Contains(t, out.stdout, "1 accepted")
}

func TestLinksThatLeadNowhere(t *testing.T) {
	t.Parallel()
	const linked = twoCategories + "linked() { dylib $FRAMEWORKS/$1 A.o; app App $FRAMEWORKS/$1; ln -sf $2 $FRAMEWORKS/$1; mv App.app in; }; mkdir in; dylib in/libB.dylib B.o\n"
	const versions = "F=in/F.framework; mkdir -p $F/Versions/A; ln -s Versions/Current/F $F/F; "
	for name, row := range map[string]struct{ program, unread string }{
		"a linked dylib":            {"linked libA.dylib gone", "App.app/Frameworks/libA.dylib"},
		"one of any name":           {"linked Engine /gone/Engine", "App.app/Frameworks/Engine"},
		"a link to itself":          {"linked libA.dylib libA.dylib", "App.app/Frameworks/libA.dylib"},
		"a static library":          {"ln -s ../gone/libX.a in/libX.a", "libX.a"},
		"a framework":               {"ln -s gone in/F.framework", "F.framework"},
		"a framework's binary":      {versions + "ln -s A $F/Versions/Current; ln -s gone $F/Versions/A/F", "F.framework/Versions/A/F"},
		"only a link on the way":    {versions + "dylib $F/Versions/A/F", ""},
		"no code, or the system's":  {"ln -s gone in/README; ln -s /usr/lib/libz.1.dylib in/libz.dylib", ""},
		"another system's is there": {`printf '\177ELF' >in/libE.1; ln -s libE.1 in/libE.a`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, linked+row.program+"\nzip -qry in.zip in; tar czf in.tgz in")
			for _, input := range []string{"in", "in.zip", "in.tgz"} {
				r := scan(t, dir, input)
				if row.unread == "" {
					assert.Empty(t, r.Unread, input)
					continue
				}
				require.Len(t, r.Unread, 1, input)
				assert.Equal(t, row.unread, r.Unread[0].Path, input)
				assert.Contains(t, r.Unread[0].Reason, "leads nowhere", input)
				assert.Empty(t, r.Processes[0].Missing, input)
			}
		})
	}
}

func TestLinkMapNamesTheLibraryOfACFunction(t *testing.T) {
	t.Parallel()
	for _, linker := range []string{"ld64", "lld"} {
		dir := fixture.Build(t, "LD="+linker+twoCategories+`objc Use <<<'@protocol P
			- (int)xx_go;
			@end
			int ads_start(id<P> view) { return [view xx_go]; }'
			archive libAds.a Use.o A.o; app App B.o -force_load libAds.a -map App.map -no_exported_symbols; strip App.app/App`)
		assert.Regexp(t, `Sent by: (lib)?Ads\S* in 1 place, in _?ads_start`, prose(t, dir, "App.app App.map"), linker)
	}
}

func TestOneLibraryThatTwoSourcesSpellDifferently(t *testing.T) {
	t.Parallel()
	// The link map has the path as it was given, and the debug map has the absolute one.
	dir := fixture.Build(t, twoCategories+`Use.o: @xx_go
		archive libAds.a Use.o A.o; app App B.o -force_load libAds.a -map App.map`)
	assert.Contains(t, prose(t, dir, "App.app App.map"), "Sent by: Ads in 1 place")
}

func TestToolsWithLibrariesOfTheirOwnComeLast(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+`FRAMEWORKS=SDK/ios framework Kit A.o
		target arm64 macos 13.0; dylib SDK/bin/libhelp.dylib; exe SDK/bin/upload SDK/bin/libhelp.dylib -rpath @executable_path
		FRAMEWORKS=SDK/Aid.app/Contents/Frameworks; framework Update; exe SDK/Aid.app/Contents/MacOS/Aid -framework Update`)
	assert.Equal(t, []string{"(libraries) arm64: Kit", "Aid arm64: Aid Update", "upload arm64: upload libhelp.dylib"}, scan(t, dir, "SDK").layout())
}
