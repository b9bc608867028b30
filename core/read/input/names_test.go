package input

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

func TestReportNames(t *testing.T) {
	for locations, want := range map[string]string{
		"build/libA.a build/libB.a":                    "libA.a libB.a",
		"out/Payload/A.app/Frameworks/B.framework/B":   "A.app/Frameworks/B.framework/B",
		"x/one/lib/libA.a x/two/lib/libA.a x/y/libB.a": "one/lib/libA.a two/lib/libA.a libB.a",
		"libA.a libA.a":             "libA.a 2/libA.a",
		"used/libA.a unused/libA.a": "libA.a unused/libA.a",
	} {
		w := walker{Set: &Set{}, source: Source{FS: fstest.MapFS{}}}
		for location := range strings.FieldsSeq(locations) {
			w.Files = append(w.Files, w.newFile(location))
		}
		w.AssignPaths(func(file *File) bool { return !strings.HasPrefix(file.Location, "unused") })
		var got []string
		for _, file := range w.Files {
			got = append(got, file.Path)
		}
		assert.Equal(t, want, strings.Join(got, " "))
	}
}

func TestUnversioned(t *testing.T) {
	for name, want := range map[string]string{"libA-1.2.a": "libA.a", "libA.1.a": "libA.a", "libxml2.a": "libxml2.a", "libxml2.2.a": "libxml2.a"} {
		assert.Equal(t, want, unversioned(name))
	}
}

func TestSymbolicLinks(t *testing.T) {
	file := &File{}
	set := Set{
		byLocation: map[string]*File{"F/Versions/A/F": file},
		links:      map[string]string{"F/F": "F/Versions/Current/F", "F/Versions/Current": "F/Versions/A", "loop": "loop"},
	}
	assert.Same(t, file, set.At("F/F"))
	assert.Nil(t, set.At("loop"))
}
