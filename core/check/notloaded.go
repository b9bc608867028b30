package check

func (c *checker) notLoaded() {
	for _, image := range c.Process.Embedded {
		if len(image.Categories) > 0 {
			c.add(&Finding{Rule: NotLoaded, Image: image, Certainty: Depends, doubt: doubt{code: "finding.dependsLoaded"}})
		}
	}
}
