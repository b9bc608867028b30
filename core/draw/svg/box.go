package svg

// Box is a rectangle. Where a box says where to start drawing downwards, its height is 0.
type Box struct{ X, Y, W, H int }

// NewBox makes a box from its top left corner and its size.
func NewBox(x, y, w, h int) Box { return Box{x, y, w, h} }

// Right is the x of the right edge.
func (b Box) Right() int { return b.X + b.W }

// Bottom is the y of the lower edge.
func (b Box) Bottom() int { return b.Y + b.H }

// Middle is the x of the centre.
func (b Box) Middle() int { return b.X + b.W/2 }

// Inset moves each edge inwards.
func (b Box) Inset(dx, dy int) Box { return Box{b.X + dx, b.Y + dy, b.W - 2*dx, b.H - 2*dy} }
