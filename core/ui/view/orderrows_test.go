package view_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/draw/diagram"
	"catscan/core/text"
	"catscan/core/ui/view"
	"catscan/internal/fixture"
)

// rowsOf gives each row's label and then its items.
func rowsOf(order *view.Order) (rows [][]string) {
	for _, row := range order.Rows {
		items := map[string][]view.OrderItem{"categories": order.Categories, "images": order.Images}[row.List]
		labels := []string{row.Label}
		for _, item := range items[row.Start:row.End] {
			labels = append(labels, item.Label)
		}
		rows = append(rows, labels)
	}
	return rows
}

func TestOnlyWhatALinkerCouldMoveIsOffered(t *testing.T) {
	dir := fixture.Build(t, `
		A.o: UIView(A) -left -top; UIColor(A) -hex
		B.o: UIView(B) -left -top
		C.o: UIView(C) -left
		D.o: UIView(D) -left
		olink ld64 Kit -dylib -install_name @rpath/Kit C.o D.o "${UNMERGED[@]}"
		olink ld64 Pair -dylib -install_name @rpath/Pair A.o B.o Kit "${UNMERGED[@]}"`)
	diagramOf := func(name string, paths ...string) *view.ClassDiagram {
		var sources []core.Source
		for _, path := range paths {
			sources = append(sources, core.Source{FS: os.DirFS(dir), Path: path})
		}
		scan, err := core.Open(t.Context(), sources, core.Options{})
		require.NoError(t, err)
		result, class, err := scan.FindClass(core.ClassQuery{Name: name})
		require.NoError(t, err)
		return view.NewClassDiagram(scan, result, class)
	}
	orderOf := func(name string, paths ...string) *view.Order {
		drawing, err := diagramOf(name, paths...).Draw(view.DrawRequest{Reorder: true})
		require.NoError(t, err)
		return drawing.Order
	}

	assert.Equal(t, [][]string{
		{"Images, in load order", "Pair", "Kit"},
		{"Categories in Kit, first linked first", "C", "D"},
		{"Categories in Pair, first linked first", "A", "B"},
	}, rowsOf(orderOf("UIView", "Pair", "Kit")))
	assert.Equal(t, [][]string{{"Static libraries and objects, first linked first", "B.o", "C.o"}}, rowsOf(orderOf("UIView", "B.o", "C.o")))

	top, err := diagramOf("UIView", "Pair", "Kit").Draw(view.DrawRequest{Reorder: true, View: diagram.View{Selector: "top"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"Categories in Pair, first linked first", "A", "B"}, rowsOf(top.Order)[0], "the rivals' row")
	for _, item := range top.Order.Categories {
		assert.Equal(t, item.Label == "A" || item.Label == "B", item.Rival, item.Label)
	}

	alone := orderOf("UIColor", "A.o")
	assert.Empty(t, alone.Rows)
	assert.Contains(t, alone.Fixed, "UIColor has only one category")

	_, err = diagramOf("UIView", "Pair", "Kit").Draw(view.DrawRequest{WhatIf: view.WhatIf{Categories: []int{0, 2, 1, 3}}})
	assert.ErrorContains(t, err, "category A is in the image Pair")
}

func TestThePanelWarnsWhereTheLastLinkedDoesNotWin(t *testing.T) {
	dir := fixture.Build(t, `
		A.o: UIView(A) -left
		B.o: UIView(B) -left
		olink ld64 ld64 -dylib A.o B.o
		olink lld lld -dylib A.o B.o -objc_category_merging`)
	warning := func(file string) string {
		return drawClass(open(t, dir, file).View("", text.English), "UIView", view.DrawRequest{Reorder: true}).Drawing.Order.Fixed
	}
	assert.Empty(t, warning("ld64"))
	assert.Contains(t, warning("lld"), "merging makes an earlier category win")
}
