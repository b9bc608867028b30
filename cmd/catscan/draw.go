package main

import (
	"cmp"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"catscan/core"
	"catscan/core/draw/diagram"
	"catscan/core/text"
	"catscan/core/ui/lesson"
	"catscan/core/ui/view"
)

func drawCommand() *cobra.Command {
	var in inputs
	var which core.ClassQuery
	var lessonNumber int
	request := view.DrawRequest{View: diagram.View{Standalone: true, Runtime: diagram.Versions()[0]}}
	command := &cobra.Command{
		Use: "draw --class NAME PATH...", Short: say("draw.about"), Long: describe("draw.about", "cli.paths"),
		Example: `  catscan draw --class UIView Shop.ipa > UIView.svg
  catscan draw --class UIView --mode send --selector left --theme dark Shop.ipa > left.svg
  catscan draw --lesson 3 --step 5 > memmove.svg`,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&which.Name, "class", "", say("draw.class"))
	flags.StringVar(&which.Process, "process", "", say("draw.process"))
	flags.StringVar(&which.Image, "image", "", say("draw.image"))
	addOptionFlags(command, diagram.Options(&request))
	flags.Lookup("runtime").Usage = strings.Join(diagram.Versions(), ", ")
	in.addFlags(command)
	flags.IntVar(&lessonNumber, "lesson", 0, say("lesson.flag"))
	command.Args = func(command *cobra.Command, paths []string) error {
		if !flags.Changed("lesson") {
			return operands(1, many)(command, paths)
		}
		if len(paths) > 0 || flags.Changed("class") || request.Play {
			return text.New("lesson.alone")
		}
		return nil
	}
	command.RunE = func(command *cobra.Command, paths []string) error {
		if flags.Changed("lesson") {
			return drawLesson(command.OutOrStdout(), lesson.Request{View: request.View, Lesson: lessonNumber})
		}
		if which.Name == "" {
			return text.New("draw.noClassGiven")
		}
		scan, err := in.open(command, paths)
		if err != nil {
			return err
		}
		for _, unread := range scan.Unread {
			command.PrintErrln("catscan:", text.New("notice.unread", "path", unread.Path, "reason", unread.Reason))
		}
		result, class, err := scan.FindClass(which)
		if err != nil {
			return err
		}
		drawing, err := view.NewClassDiagram(scan, result, class).Draw(request)
		if err == nil {
			_, err = io.WriteString(command.OutOrStdout(), drawing.SVG)
		}
		return finish(scan.LeftOut, err)
	}
	return command
}

func drawLesson(out io.Writer, request lesson.Request) error {
	frame, err := lesson.Draw(request)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, frame.SVG)
	return err
}

// addOptionFlags adds a flag for each view option that declares one. The help lists
// those that say what to draw, which the page's URL also holds, before those that say how.
func addOptionFlags(command *cobra.Command, options []diagram.Option) {
	flags := command.Flags()
	for _, inURL := range []bool{true, false} {
		for _, option := range options {
			if !option.IsFlag || option.InURL != inURL {
				continue
			}
			name, help := kebabCase(option.Name), ""
			if option.Help != "" {
				help = say(option.Help)
			}
			switch value := option.Value.(type) {
			case *string:
				flags.StringVar(value, name, cmp.Or(*value, option.Default), help)
			case *text.Language:
				flags.StringVar((*string)(value), name, option.Default, help)
			case *int:
				flags.IntVar(value, name, 0, help)
			case *float64:
				flags.Float64Var(value, name, 0, help)
			case *bool:
				flags.BoolVar(value, name, false, help)
			case *[]string:
				flags.StringSliceVar(value, name, nil, help)
			case *[]int:
				flags.IntSliceVar(value, name, nil, help)
			default:
				panic("no flag type for the option " + option.Name)
			}
		}
	}
}

// kebabCase turns hideVerdicts into hide-verdicts.
func kebabCase(name string) string {
	var words strings.Builder
	for _, letter := range name {
		if unicode.IsUpper(letter) {
			words.WriteByte('-')
		}
		words.WriteRune(unicode.ToLower(letter))
	}
	return words.String()
}
