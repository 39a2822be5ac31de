package gather

// Anew starts another round, without compiling the signatures again.
func (g *Gathering) Anew() *Gathering { return &Gathering{Reader: g.Reader.Anew(), env: g.env} }
