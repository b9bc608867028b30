package playground

import (
	"slices"
	"strconv"

	"catscan/core/scene"
	"catscan/core/text"
)

// namesakes marks the categories of an image that share their class and their name with another.
func namesakes(image *scene.Image) map[*scene.Category]bool {
	first, marked := map[[2]string]*scene.Category{}, map[*scene.Category]bool{}
	for _, category := range image.Categories {
		name := [2]string{category.Class, category.Name}
		if other := first[name]; other != nil {
			marked[other], marked[category] = true, true
		}
		first[name] = category
	}
	return marked
}

// separateNamesakes gives each such category an object file, which tells them apart as it does in a real link. Those
// that came from a binary keep what is known of them.
func (e *editor) separateNamesakes() {
	for _, image := range e.Images {
		marked, taken, number := namesakes(image), map[string]bool{}, 0
		for _, category := range image.Categories {
			taken[category.Object] = true
		}
		for _, category := range image.Categories {
			linked := category.Address != 0 || slices.ContainsFunc(category.Methods, func(m scene.Method) bool { return m.IMP != 0 || m.Object != "" })
			for marked[category] && !linked && category.Object == "" {
				number++
				if object := "File" + strconv.Itoa(number) + ".o"; !taken[object] {
					category.Object = object
				}
			}
		}
	}
}

// namesakeDetail tells the category at an index from its namesakes.
func namesakeDetail(category *scene.Category, index int) string {
	switch {
	case category.Object != "":
		return text.Printable(category.Object)
	case category.Address != 0:
		return text.Address(uint64(category.Address))
	default:
		return "#" + strconv.Itoa(index+1)
	}
}
