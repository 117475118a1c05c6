//! Putting things after what they depend on.

/// Indexes in an order in which each comes after its dependencies, or else the members of a cycle, each of which
/// depends on the next. It does not recurse, so a chain can be of any length.
pub fn dependencies_first(dependencies: &[Vec<usize>]) -> Result<Vec<usize>, Vec<usize>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Waiting,
        Open,
        Done,
    }
    let mut visits = vec![Visit::Waiting; dependencies.len()];
    let mut ordered = Vec::new();
    for start in 0..dependencies.len() {
        let mut path = vec![(start, dependencies[start].iter())];
        while let Some((index, remaining)) = path.last_mut().filter(|(index, _)| visits[*index] != Visit::Done) {
            visits[*index] = Visit::Open;
            match remaining.find(|next| visits[**next] != Visit::Done) {
                Some(next) if visits[*next] == Visit::Open => {
                    return Err(path.iter().map(|(index, _)| *index).skip_while(|index| index != next).collect());
                }
                Some(next) => path.push((*next, dependencies[*next].iter())),
                None => {
                    visits[*index] = Visit::Done;
                    ordered.push(*index);
                    path.pop();
                }
            }
        }
    }
    Ok(ordered)
}
