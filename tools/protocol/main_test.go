package main

import (
	"os"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGeneratedTypesAreCurrent(t *testing.T) {
	committed, err := os.ReadFile("../../site/src/protocol/generated.ts")
	require.NoError(t, err)
	assert.Equal(t, generate(), string(committed), `run "go generate ./wasm/..." and then "npm run typecheck"`)
}

func TestTypesFollowTheJSON(t *testing.T) {
	type Base struct {
		ID int `json:"id"`
	}
	type Sample struct {
		*Base
		Names    []string `json:"names,omitempty"`
		OpenKeys map[string]bool
		Hidden   int `json:"-"`
	}
	types := typeSet{byName: map[string]reflect.Type{}}
	assert.Equal(t, "Sample[]", types.refer(reflect.TypeFor[[]*Sample]()))
	assert.Equal(t, []string{
		"export type Base = { id: number }; // main.Base\n",
		"export type Sample = Base & { names?: string[]; openKeys: { [key: string]: boolean } }; // main.Sample\n",
	}, types.declarations)
}
