//! Paths and fields, against a plain Dijkstra's algorithm through random changes of the map.

mod boards;
mod changes;
mod limits;
mod queries;
mod slices;
mod smoothing;
mod world;
