package main

import (
	"slices"

	"github.com/spf13/cobra"

	"catscan/core/text"
)

// choice is a flag with a fixed set of values, which the shell can complete.
type choice[T ~string] struct {
	value   *T
	allowed []string
}

// addChoice takes the default from *value.
func addChoice[T ~string](command *cobra.Command, value *T, name, usage string, allowed ...T) {
	c := choice[T]{value: value}
	for _, option := range allowed {
		c.allowed = append(c.allowed, string(option))
	}
	command.Flags().Var(c, name, text.New(usage, "values", c.allowed).Error())
	complete(command, name, c.allowed)
}

func complete(command *cobra.Command, flag string, values []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Type() string { return "string" }

func (c choice[T]) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return text.New("cli.badValue", "values", c.allowed)
	}
	*c.value = T(value)
	return nil
}
