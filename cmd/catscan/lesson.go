package main

import (
	"io"

	"github.com/spf13/cobra"

	"catscan/core/draw/diagram"
	"catscan/core/text"
	"catscan/core/ui/lesson"
)

// addLessonFlag lets the draw command draw a step of a lesson, with the view that its other flags fill in.
func addLessonFlag(draw *cobra.Command, view *diagram.View) {
	var request lesson.Request
	flags, classArgs, drawClass := draw.Flags(), draw.Args, draw.RunE
	flags.IntVar(&request.Lesson, "lesson", 0, say("lesson.flag"))
	draw.Args = func(command *cobra.Command, paths []string) error {
		if !flags.Changed("lesson") {
			return classArgs(command, paths)
		}
		if len(paths) > 0 || flags.Changed("class") || view.Play {
			return text.New("lesson.alone")
		}
		return nil
	}
	draw.RunE = func(command *cobra.Command, paths []string) error {
		if !flags.Changed("lesson") {
			return drawClass(command, paths)
		}
		request.View = *view
		frame, err := lesson.Draw(request)
		if err == nil {
			_, err = io.WriteString(command.OutOrStdout(), frame.SVG)
		}
		return err
	}
}
