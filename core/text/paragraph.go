package text

import "slices"

// Paragraph joins the sentences that are not zero.
func Paragraph(sentences ...Message) Message {
	return Join(slices.DeleteFunc(sentences, Message.IsZero), func(first, rest Message) Message {
		return New("common.sentences", "first", first, "rest", rest)
	})
}

// Join makes one message of many, given a way to make one of two. It goes by halves, so that a long list is not nested deeply.
func Join(messages []Message, pair func(first, rest Message) Message) Message {
	switch half := len(messages) / 2; len(messages) {
	case 0:
		return Message{}
	case 1:
		return messages[0]
	default:
		return pair(Join(messages[:half], pair), Join(messages[half:], pair))
	}
}
