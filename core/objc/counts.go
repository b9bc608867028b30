package objc

// TotalCounts adds up the Counts of some images.
func TotalCounts(images []*Image) (total Counts) {
	for _, image := range images {
		counts := image.Counts()
		total = Counts{total.Classes + counts.Classes, total.Categories + counts.Categories, total.Methods + counts.Methods}
	}
	return total
}
