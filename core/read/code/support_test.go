package code_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"catscan/core/objc"
	"catscan/core/read/code"
	"catscan/core/read/macho"
	"catscan/internal/fixture"
)

// compile gives the line of a program that compiles a source to NAME.o.
func compile(name, source string) string {
	return "objc " + name + " <<'SOURCE'\n#import \"" + fixture.Path("testdata/src/code.h") + "\"\n" + source + "\nSOURCE\n"
}

// program is a file that has been read.
type program struct {
	*code.Reader
	image *objc.Image
	file  *macho.File
}

func open(t *testing.T, dir, name string) program {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	file, err := macho.Open(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	image, problem := file.Read()
	require.True(t, problem.IsZero(), problem.Error())
	image.Path = name
	return program{code.Open(image, file), image, file}
}

// methods gives the instance methods of a category, by selector.
func (p program) methods(category string) map[string]code.Function {
	functions := map[string]code.Function{}
	for _, c := range p.image.Categories {
		for _, method := range c.Methods[objc.Instance].Entries() {
			if c.Name == category {
				functions[method.Selector] = p.Function(method.IMP)
			}
		}
	}
	return functions
}

func compare(a, b code.Function) code.Sameness { return code.Compare([]code.Function{a, b})[0] }
