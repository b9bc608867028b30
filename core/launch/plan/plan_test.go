package plan

import (
	"encoding/binary"
	"path"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/read/input"
)

// The numbers are those of <mach-o/loader.h>.
const (
	executable, dylib           = 2, 6
	loadDylib, idDylib, runPath = 0xc, 0xd, 0x8000001c
)

func words(values ...int64) (data []byte) {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(value))
	}
	return data
}

// command makes a dylib_command or an rpath_command.
func command(kind int64, name string) []byte {
	data := make([]byte, 128)
	copy(data, words(kind, 128, 24))
	copy(data[24:], name)
	return data
}

// image makes an arm64 Mach-O file that has only load commands.
func image(fileType int64, commands ...[]byte) *fstest.MapFile {
	data := words(0xfeedfacf, 0x0100000c, 0, fileType, int64(len(commands)), 128*int64(len(commands)), 0, 0)
	for _, c := range commands {
		data = append(data, c...)
	}
	return &fstest.MapFile{Data: data}
}

func plannerOf(t *testing.T, files fstest.MapFS) *Planner {
	t.Helper()
	set, err := input.Open(t.Context(), []input.Source{{FS: files, Path: "."}}, nil)
	require.NoError(t, err)
	return NewPlanner(set, Target{})
}

func locations(list []*input.Slice) (all []string) {
	for _, slice := range list {
		all = append(all, slice.File.Location)
	}
	return all
}

// The expected files follow the rules of dyld(1) for @rpath, @loader_path and @executable_path.
func TestLinksAreResolvedAsDyldDoes(t *testing.T) {
	for _, c := range []struct {
		name          string
		app, kit      [][]byte
		want, missing []string
	}{
		{name: "@loader_path", kit: [][]byte{command(loadDylib, "@loader_path/one/X")}, want: []string{"bin/lib/one/X"}},
		{name: "@executable_path", kit: [][]byte{command(loadDylib, "@executable_path/one/X")}, want: []string{"bin/one/X"}},
		{
			name: "the first run path that has the file",
			app:  [][]byte{command(runPath, "@loader_path/none"), command(runPath, "@loader_path/two"), command(runPath, "@loader_path/one")},
			kit:  [][]byte{command(loadDylib, "@rpath/X")}, want: []string{"bin/two/X"},
		},
		{
			name: "an image's own run paths before those it inherits",
			app:  [][]byte{command(runPath, "@loader_path/one")},
			kit:  [][]byte{command(runPath, "@loader_path/one"), command(loadDylib, "@rpath/X")}, want: []string{"bin/lib/one/X"},
		},
		{
			name: "only a non-system library is missing",
			kit:  [][]byte{command(loadDylib, "/usr/lib/libobjc.A.dylib"), command(loadDylib, "@rpath/Gone")}, missing: []string{"@rpath/Gone"},
		},
	} {
		apps := plannerOf(t, fstest.MapFS{
			"bin/App":     image(executable, append(c.app, command(loadDylib, "@executable_path/lib/Kit"))...),
			"bin/lib/Kit": image(dylib, c.kit...),
			"bin/one/X":   image(dylib), "bin/two/X": image(dylib), "bin/lib/one/X": image(dylib),
		}).PlanApps()
		require.Len(t, apps, 1, c.name)
		assert.Equal(t, append([]string{"bin/App", "bin/lib/Kit"}, c.want...), locations(apps[0].Slices), c.name)
		assert.Equal(t, c.missing, apps[0].missing, c.name)
	}
}

// dyld 1378's getLoader takes a loaded image for an @rpath name, and loadDependents resolves every link before it descends.
func TestALoadedInstallNameIsReused(t *testing.T) {
	kit, c := command(loadDylib, "@rpath/Kit"), command(loadDylib, "@rpath/C")
	for _, row := range []struct {
		links         [][]byte
		loaded, aside string
	}{
		{[][]byte{c, kit}, "A.app/C", "A.app/old/C"},
		{[][]byte{kit, c}, "A.app/C", "A.app/old/C"},
		{[][]byte{kit}, "A.app/old/C", "A.app/C"},
	} {
		planner := plannerOf(t, fstest.MapFS{
			"A.app/A":   image(executable, append(row.links, command(runPath, "@executable_path"))...),
			"A.app/Kit": image(dylib, command(runPath, "@loader_path/old"), c),
			"A.app/C":   image(dylib, command(idDylib, "@rpath/C")), "A.app/old/C": image(dylib, command(idDylib, "@rpath/C")),
		})
		assert.ElementsMatch(t, []string{"A.app/A", "A.app/Kit", row.loaded}, locations(planner.PlanApps()[0].Slices))
		assert.Equal(t, row.loaded, planner.leftAside[planner.set.At(row.aside)].File.Location)
		assert.Empty(t, planner.PlanLibraries())
	}
}

func TestANestedBuildGivesWayToALooseOne(t *testing.T) {
	library := image(dylib, command(idDylib, "@rpath/libC.dylib"))
	groups := plannerOf(t, fstest.MapFS{
		"Kit.framework/Kit":                   image(dylib, command(runPath, "@loader_path/Frameworks"), command(loadDylib, "@rpath/libC.dylib")),
		"Kit.framework/Frameworks/libC.dylib": library, "libC.dylib": library,
	}).PlanLibraries()
	require.Len(t, groups, 2)
	assert.Equal(t, []string{"Kit.framework/Kit", "libC.dylib"}, locations(groups[0].Slices))
	assert.Equal(t, []string{"Kit.framework/Frameworks/libC.dylib", "Kit.framework/Kit"}, locations(groups[1].Slices))
}

func TestAnAppComesBeforeWhatIsInItsBundle(t *testing.T) {
	var got []string
	for _, app := range plannerOf(t, fstest.MapFS{
		"A.app/PlugIns/X.appex/X": image(executable), "A.app/Watch/W.app/PlugIns/E.appex/E": image(executable),
		"A.app/Watch/W.app/W": image(executable), "A.app/Zoo": image(executable), "B.app/B": image(executable),
	}).PlanApps() {
		got = append(got, path.Base(app.Main.File.Location))
	}
	assert.Equal(t, []string{"Zoo", "X", "W", "E", "B"}, got)
}

func TestAnUnlinkedLibraryBelongsToTheNearestBundle(t *testing.T) {
	const share = "A.app/PlugIns/Share.appex/"
	apps := plannerOf(t, fstest.MapFS{
		"A.app/Shop": image(executable), "A.app/Frameworks/a.dylib": image(dylib),
		share + "Share": image(executable), share + "Frameworks/b.dylib": image(dylib),
	}).PlanApps()
	require.Len(t, apps, 2)
	assert.Equal(t, []string{"A.app/Frameworks/a.dylib"}, locations(apps[0].embedded))
	assert.Equal(t, []string{share + "Frameworks/b.dylib"}, locations(apps[1].embedded))
}

func TestBuildsOfOneLibraryAreSeparateProcesses(t *testing.T) {
	for _, c := range []struct {
		first, second string
		processes     int
	}{
		{"Debug/a.dylib", "Release/a.dylib", 2},
		{"Beta-iphoneos/a.dylib", "Staging-iphoneos/a.dylib", 2},
		{"v1/A.framework/A", "v2/A.framework/A", 2},
		{"Debug/a.dylib", "Release/b.dylib", 1},
		{"bin/debugFramework/a.dylib", "bin/releaseFramework/a.dylib", 2},
		{"bin/debugFramework/a.dylib", "bin/podDebugFramework/a.dylib", 2},
		{"debugStatic/a.dylib", "podReleaseFramework/a.dylib", 2},
		{"cmake-build-debug/a.dylib", "cmake-build-release/a.dylib", 2},
		{"out/DEBUG_ios/a.dylib", "out/Release (Store)/a.dylib", 2},
		{"stagingDebug/a.dylib", "prodRelease/a.dylib", 2},
		{"DebugStaging/a.dylib", "ReleaseStaging/a.dylib", 2},
		{"iOSDebug/a.dylib", "Profile/a.dylib", 2},
		{"debugbuild/a.dylib", "releasebuild/a.dylib", 2},
		{"dbg/a.dylib", "Staging/a.dylib", 2},
		{"a-debug.dylib", "a_Release.dylib", 2},
		{"a-debug.dylib", "b-release.dylib", 1},
		{"DebugKit/a.dylib", "ReleaseNotes/a.dylib", 1},
		{"debugger/a.dylib", "released/a.dylib", 1},
		{"one-vendor/a.dylib", "other-vendor/a.dylib", 1},
	} {
		library := image(dylib, command(idDylib, "@rpath/A"))
		assert.Len(t, plannerOf(t, fstest.MapFS{c.first: library, c.second: library}).PlanLibraries(), c.processes, "%s and %s", c.first, c.second)
	}
}
