package plan

import (
	"encoding/binary"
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
		{"one-vendor/a.dylib", "other-vendor/a.dylib", 1},
	} {
		library := image(dylib, command(idDylib, "@rpath/A"))
		assert.Len(t, plannerOf(t, fstest.MapFS{c.first: library, c.second: library}).PlanLibraries(), c.processes, "%s and %s", c.first, c.second)
	}
}
