package main

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"catscan/internal/fixture"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"catscan": main}) }

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

// TestScriptsThatLink needs the toolchain.
func TestScriptsThatLink(t *testing.T) {
	fixture.Build(t, "true")
	runScripts(t, "testdata/linked")
}

func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{
		Dir: dir, UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SHOP", fixture.Path("testdata/shop"))
			env.Setenv("WHOAMI", fixture.Path("testdata/whoami/arm64"))
			env.Setenv("DOCS", fixture.Path("docs"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "validate": validate, "codeblock": codeBlock, "hasfields": hasFields,
			// build PROGRAM runs a file as a program of package fixture.
			"build": func(ts *testscript.TestScript, _ bool, args []string) {
				_, err := fixture.Execute(t.Context(), ts.MkAbs("."), ts.ReadFile(args[0]))
				ts.Check(err)
			},
		},
	})
}

// exits STATUS COMMAND... runs a command that must end with exactly that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// validate NAME holds the last output against docs/NAME.schema.json. Readers
// must allow unknown fields, but here one means that the schema is out of date.
func validate(ts *testscript.TestScript, negated bool, args []string) {
	compiler := jsonschema.NewCompiler()
	for _, name := range []string{"scan", "diff"} {
		published := ts.ReadFile(fixture.Path("docs/" + name + ".schema.json"))
		schema, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.ReplaceAll(published, `"properties":`, `"additionalProperties": false, "properties":`)))
		ts.Check(errors.Join(err, compiler.AddResource("/"+name+".schema.json", schema)))
	}
	schema, err := compiler.Compile("/" + args[0] + ".schema.json")
	ts.Check(err)
	output, err := jsonschema.UnmarshalJSON(bytes.NewBufferString(ts.ReadFile("stdout")))
	ts.Check(err)
	if err := schema.Validate(output); (err != nil) != negated {
		ts.Fatalf("validation gave %v", err)
	}
}

// codeblock PAGE LANGUAGE OUT saves all of a page's code blocks in one language.
func codeBlock(ts *testscript.TestScript, _ bool, args []string) {
	var code string
	for _, block := range regexp.MustCompile("(?ms)^```"+args[1]+"\n(.*?)^```").FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		code += block[1]
	}
	if code == "" {
		ts.Fatalf("%s has no %s block", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(code), 0o644))
}
