import pytest

import pinochle_sim as ps


@pytest.fixture(scope="session")
def contracts():
    """An ordinary run, as a log has it."""
    rows = ps.simulate(4000, seed=8, detail="full").hands.collect().to_dicts()
    return [
        {
            "hand": row[f"dealt_{row['bidder'].lower()}"],
            "calls": row["auction"],
            "trump": row["trump"],
            "bid": row["bid"],
            "made": row["made"],
        }
        for row in rows
    ]
