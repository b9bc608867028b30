package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"catscan/core"
	"catscan/core/draw/diagram"
	"catscan/core/explain"
	"catscan/core/text"
	"catscan/core/ui/view"
)

func drawCommand() *cobra.Command {
	var in inputs
	var which core.ClassQuery
	request := view.DrawRequest{View: diagram.View{Standalone: true}}
	command := &cobra.Command{
		Use: "draw --class NAME PATH...", Short: say("draw.about"), Long: describe("draw.about", "cli.paths"), Args: operands(1, many),
		Example: `  catscan draw --class UIView Shop.ipa > UIView.svg
  catscan draw --class UIView --mode send --selector left --theme dark Shop.ipa > left.svg
  catscan draw --lesson 3 --step 5 > memmove.svg`,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&which.Name, "class", "", say("draw.class"))
	flags.StringVar(&which.Process, "process", "", say("draw.process"))
	flags.StringVar(&which.Image, "image", "", say("draw.image"))
	flags.StringVar(&request.Side, "side", "", say("draw.side"))
	flags.StringVar(&request.Array, "array", "methods", say("draw.array"))
	flags.StringVar(&request.Runtime, "runtime", diagram.Versions()[0], strings.Join(diagram.Versions(), ", "))
	flags.StringVar(&request.Compare, "compare", "", say("draw.compare"))
	flags.StringVar(&request.Mode, "mode", "attach", say("draw.mode"))
	flags.StringVar(&request.Track, "track", "", say("draw.track"))
	flags.IntVar(&request.Call, "call", 0, say("draw.call"))
	flags.IntVar(&request.Step, "step", 0, say("draw.step"))
	flags.StringVar(&request.Selector, "selector", "", say("draw.selector"))
	flags.StringSliceVar(&request.Unfold, "unfold", nil, say("draw.unfold"))
	flags.IntSliceVar(&request.Categories, "categories", nil, say("draw.categories"))
	flags.IntSliceVar(&request.Images, "images", nil, say("draw.images"))
	flags.StringVar((*string)(&request.Language), "language", "en", say("draw.language"))
	flags.StringVar(&request.Theme, "theme", "auto", say("draw.theme"))
	flags.Float64Var(&request.Width, "width", 0, say("draw.width"))
	flags.BoolVar(&request.Compact, "compact", false, say("draw.compact"))
	flags.BoolVar(&request.Play, "play", false, say("draw.play"))
	flags.BoolVar(&request.HideVerdicts, "hide-verdicts", false, say("draw.hideVerdicts"))
	in.addFlags(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		if which.Name == "" {
			return text.New("draw.noClassGiven")
		}
		query := explain.ParseQuery(request.Selector)
		if request.Selector = query.Selector; len(query.Sides) == 1 {
			request.Side = diagram.SideName(query.Sides[0])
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
	addLessonFlag(command, &request.View)
	return command
}
