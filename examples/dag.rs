//! Tokens on a directed acyclic graph: move any one along an edge. Whoever cannot move loses.

use grundy::{Answer, Moves, Search, SearchMove};

const EDGES: [&[usize]; 5] = [&[1, 2, 3], &[2, 4], &[4], &[4], &[]];

fn solve(tokens: &[usize]) -> grundy::Result<Answer<SearchMove<usize>>> {
    let edges = |&vertex: &usize, moves: &mut Moves<usize>| {
        EDGES[vertex].iter().for_each(|&next| moves.to(next))
    };
    Search::new(edges).solve(tokens.iter().copied(), 10)
}

fn main() -> grundy::Result<()> {
    println!("{:?}", solve(&[1, 2])?);
    Ok(())
}

#[test]
fn the_token_on_vertex_1_should_move_to_vertex_2() {
    let moves = solve(&[1, 2]).unwrap().winning_moves;
    assert_eq!(
        moves
            .into_iter()
            .map(|m| (m.part, m.leaves))
            .collect::<Vec<_>>(),
        [(1, Some(vec![2]))]
    );
    main().unwrap();
}
