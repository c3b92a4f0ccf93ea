package declarations

// HasEffects reports whether the declaration runs code when a program starts.
func (d *Decl) HasEffects() bool { return d.effects }
