//! For each total, the values of its partitions into heaps of a given shape.
//!
//! A partition into three heaps is one heap and a partition into two, so each set is built from stored smaller ones.

use super::sets::Set;
use crate::rules::heaps::{Shape, SizeRule};

/// The sets for one shape. The shapes with fewer heaps that it builds on come before it in [`Partitions`].
#[derive(Clone)]
struct Layer {
    shape: Shape,
    /// The layer with one heap fewer or, for "or more", with exactly the fewest.
    base: Option<usize>,
    sets: Vec<Set>,
}

#[derive(Clone, Default)]
pub(crate) struct Partitions {
    layers: Vec<Layer>,
    /// How many totals have their sets.
    len: usize,
    pub bytes: usize,
}

impl Partitions {
    /// The index of the layer for `shape`, which is added if it is new.
    pub fn layer(&mut self, shape: Shape) -> usize {
        if let Some(index) = self.layers.iter().position(|layer| layer.shape == shape) {
            return index;
        }
        let base = match shape {
            Shape {
                sizes: SizeRule::Equal,
                ..
            } => None,
            Shape { or_more: true, .. } => Some(self.layer(Shape {
                or_more: false,
                ..shape
            })),
            Shape { count, .. } => (count > 2).then(|| {
                self.layer(Shape {
                    count: count - 1,
                    ..shape
                })
            }),
        };
        self.layers.push(Layer {
            shape,
            base,
            sets: Vec::new(),
        });
        self.layers.len() - 1
    }

    /// Whether some partition of `total` in a layer's shape has this value.
    pub fn has(&self, layer: usize, total: u64, value: u64) -> bool {
        self.get(layer, total as usize).contains(value)
    }

    pub(super) fn get(&self, layer: usize, total: usize) -> &Set {
        &self.layers[layer].sets[total]
    }

    /// Makes the sets for every total up to the number of `values`.
    pub fn catch_up(&mut self, values: &[u32]) {
        while !self.layers.is_empty() && self.len <= values.len() {
            let total = self.len;
            self.add_distinct(&values[..total]);
            for index in 0..self.layers.len() {
                if self.layers[index].shape.sizes != SizeRule::Distinct {
                    let set = self.make(&self.layers[index], values, total);
                    self.layers[index].sets.push(set);
                }
                self.bytes += self.layers[index].sets[total].bytes();
            }
            self.len += 1;
        }
    }

    fn make(&self, layer: &Layer, values: &[u32], total: usize) -> Set {
        let Shape {
            count,
            or_more,
            sizes,
        } = layer.shape;
        let copies = |count: usize, heap: usize| if count % 2 == 1 { values[heap] } else { 0 };
        let mut set = Set::default();
        if sizes == SizeRule::Equal {
            let counts = (count..=if or_more { total } else { count.min(total) })
                .filter(|&k| total.is_multiple_of(k));
            counts.for_each(|k| set.insert(copies(k, total / k)));
            return set;
        }
        let Some(base) = layer.base.map(|base| &self.layers[base].sets) else {
            let last = total.saturating_sub(usize::from(sizes != SizeRule::Any)) / 2;
            (1..=last).for_each(|small| set.insert(values[small] ^ values[total - small]));
            return set;
        };
        // Take off the smallest heap; the rest has one heap fewer.
        let (rest, fewest) = if or_more {
            (&layer.sets, count + 1)
        } else {
            (base, count)
        };
        let smallest = 1..=total / fewest;
        set = Set::union(
            smallest
                .clone()
                .map(|heap| (&rest[total - heap], values[heap])),
        );
        if or_more {
            set.add_shifted(&base[total], 0);
        }
        if sizes == SizeRule::NotAllEqual {
            // The rest may be all equal, if the smallest heap differs from it.
            for heap in smallest {
                let counts = fewest - 1..=if or_more {
                    (total - heap) / (heap + 1)
                } else {
                    fewest - 1
                };
                for k in counts
                    .filter(|&k| (total - heap).is_multiple_of(k) && (total - heap) / k != heap)
                {
                    set.insert(values[heap] ^ copies(k, (total - heap) / k));
                }
            }
        }
        set
    }

    /// Distinct heaps are a knapsack: each new heap joins the partitions that use only smaller ones. That writes to
    /// totals ahead, so the sets are made again whenever their room doubles.
    fn add_distinct(&mut self, values: &[u32]) {
        let distinct = |layer: &Layer| layer.shape.sizes == SizeRule::Distinct;
        let Some(room) = self
            .layers
            .iter()
            .find(|layer| distinct(layer))
            .map(|layer| layer.sets.len())
        else {
            return;
        };
        let mut first = values.len().saturating_sub(1);
        if values.len() >= room {
            let layers = self.layers.iter_mut().filter(|layer| distinct(layer));
            layers.for_each(|layer| layer.sets = vec![Set::default(); (2 * room).max(64)]);
            first = 0;
        }
        for heap in first.max(1)..values.len() {
            // Later layers and larger totals go first, so that they read sets without this heap.
            for index in (0..self.layers.len()).rev() {
                let (earlier, [layer, ..]) = self.layers.split_at_mut(index) else {
                    continue;
                };
                if !distinct(layer) {
                    continue;
                }
                for total in (heap + 1..layer.sets.len()).rev() {
                    let (before, [set, ..]) = layer.sets.split_at_mut(total) else {
                        continue;
                    };
                    let rest = total - heap;
                    if layer.shape.or_more {
                        set.add_shifted(&before[rest], values[heap]);
                    }
                    let fewer = Shape {
                        count: layer.shape.count - 1,
                        or_more: false,
                        sizes: SizeRule::Distinct,
                    };
                    match earlier.iter().find(|other| other.shape == fewer) {
                        Some(other) => set.add_shifted(&other.sets[rest], values[heap]),
                        None if rest < heap => set.insert(values[heap] ^ values[rest]),
                        None => {}
                    }
                }
            }
        }
    }
}
