"""Frames, each of which tells a page all that it is to show. `page/frames.d.ts` has their shape."""
