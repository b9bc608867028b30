package main

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"
)

// hasfields SAMPLE requires the last output to have each field of a JSON file, with a value of the same type.
func hasFields(ts *testscript.TestScript, negated bool, args []string) {
	var sample, output any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &sample))
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &output))
	written := appendFields(nil, "", output)
	missing := slices.DeleteFunc(appendFields(nil, "", sample), func(field string) bool { return slices.Contains(written, field) })
	if (len(missing) > 0) != negated {
		ts.Fatalf("the output lacks %v", missing)
	}
}

// appendFields adds the path and type of a JSON value, and of all the values in it.
func appendFields(fields []string, path string, value any) []string {
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			fields = appendFields(fields, path+"."+name, member)
		}
	case []any:
		for _, element := range value {
			fields = appendFields(fields, path+"[]", element)
		}
	case nil:
		return fields
	}
	return append(fields, fmt.Sprintf("%s (%T)", path, value))
}
