//! The values of partitions into pairwise unequal heaps, by a knapsack.
//!
//! Heaps are offered in ascending order, and each joins the partitions that use only smaller ones.
//! That adds to totals far ahead, so these layers have room for more totals than have been reached.
//! When the room runs out, it doubles and every heap is offered again.

use super::partitions::Layer;
use super::value_set::ValueSet;
use crate::rules::heaps::{Shape, SizeRule};

/// The totals that have room at first. It spares the smallest tables several fresh starts.
const FIRST_ROOM: usize = 64;

/// Offers the last heap of `values` to every layer of distinct heaps. After that, their sets are
/// complete for the total `values.len()`.
pub(super) fn add_largest_heap(layers: &mut [Layer], values: &[u32]) {
    let Some(layer) = layers.iter().find(|layer| is_distinct(layer)) else {
        return;
    };
    let room = layer.sets.len();
    let mut first_heap = values.len().saturating_sub(1).max(1);
    if values.len() >= room {
        for layer in layers.iter_mut().filter(|layer| is_distinct(layer)) {
            layer.sets = vec![ValueSet::default(); (2 * room).max(FIRST_ROOM)];
        }
        first_heap = 1;
    }
    for heap in first_heap..values.len() {
        // A layer reads those before it, which must not have this heap yet. So later ones go first.
        let mut unvisited = &mut *layers;
        while let Some((layer, earlier)) = unvisited.split_last_mut() {
            if is_distinct(layer) {
                offer(heap, layer, earlier, values);
            }
            unvisited = earlier;
        }
    }
}

fn is_distinct(layer: &Layer) -> bool {
    layer.shape.sizes == SizeRule::Distinct
}

/// Adds to `layer` the partitions whose largest heap is `heap`.
fn offer(heap: usize, layer: &mut Layer, earlier: &[Layer], values: &[u32]) {
    let one_fewer = Shape::exactly(layer.shape.count - 1, SizeRule::Distinct);
    // There is no layer for a single heap.
    let one_fewer = earlier.iter().find(|other| other.shape == one_fewer);
    // Larger totals go first, so that the smaller ones that they read do not have this heap yet.
    for total in (heap + 1..layer.sets.len()).rev() {
        let (smaller_totals, from_total) = layer.sets.split_at_mut(total);
        let set = &mut from_total[0];
        let rest = total - heap;
        if layer.shape.or_more {
            set.add_xored(&smaller_totals[rest], values[heap]);
        }
        if let Some(one_fewer) = one_fewer {
            set.add_xored(&one_fewer.sets[rest], values[heap]);
        } else if rest < heap {
            set.insert(values[heap] ^ values[rest]);
        }
    }
}
