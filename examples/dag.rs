//! Tokens on a directed acyclic graph: move any one along an edge. Whoever cannot move loses.

use grundy::{Answer, Moves, Search, SearchMove};

/// For each vertex, the vertices that its edges lead to.
const EDGES: [&[usize]; 5] = [&[1, 2, 3], &[2, 4], &[4], &[4], &[]];

/// The most winning moves to list.
const MAX_MOVES: usize = 10;

/// Solves the position with a token on each of these vertices. Each token is a part of a sum.
fn solve(tokens: &[usize]) -> grundy::Result<Answer<SearchMove<usize>>> {
    let follow_an_edge = |&vertex: &usize, moves: &mut Moves<usize>| {
        for &next in EDGES[vertex] {
            moves.to(next);
        }
    };
    Search::new(follow_an_edge).solve(tokens.iter().copied(), MAX_MOVES)
}

fn main() -> grundy::Result<()> {
    println!("{:?}", solve(&[1, 2])?);
    Ok(())
}

#[test]
fn the_token_on_vertex_1_should_move_to_vertex_2() {
    let moves = solve(&[1, 2]).unwrap().winning_moves;
    assert_eq!(moves.len(), 1);
    assert_eq!(moves[0].part, 1);
    assert_eq!(moves[0].leaves, Some(vec![2]));
    main().unwrap();
}
